// The endings that international non-proprietary names take from their class.
const STEMS = `triptan ditan gepant statin fibrate pril sartan [oia]lol dipine thiazide semide prazole tidine coxib profen
  fenac oxicam oxen oxetine opram triptyline ipramine faxine mab tinib parib ciclib vir vudine mycin micin cillin cycline
  oxacin penem azole parin xaban gatran grel grelor farin gliptin gliflozin glitazone glutide formin setron pitant azepam
  azolam caine oxifene? asone isone olone onide dronate platin taxel rubicin itabine trexate apine idone peridol azine
  terol lukast tropium afil azosin osterone estrant rozole relin quine tadine izine stigmine pezil phine codone morphone
  fentan[iy]l flurane curonium adol pentin gabalin limus cept plase phenidate amph?etamine amfetamine butynin terodine
  ergotamine aspirin cetamol aminophen`;
const DRUG = new RegExp(`^(?:\\p{L}{2,}(?:${STEMS.split(/\s+/).join("|")})|aspirin|ergotamine)$`, "u");
const ORDINARY = /^(?:(?:con|ex|ac|inter|pre|per)cept|magazine|anthracycline)$/;

/** Whether a lower-case word looks like the name of one drug. */
export function isDrugName(word: string): boolean {
  return DRUG.test(word) && !ORDINARY.test(word);
}
