export const MAX_BODY_MB = 1;
export const MAX_UPLOAD_MB = 100;
export const MAX_UPLOAD_FILES = 1000;
