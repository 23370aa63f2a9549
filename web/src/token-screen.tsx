import { type ReactNode, useState } from "react";
import { offerToken } from "./api/token.js";
import { Problem } from "./ui/states.js";
import { Title } from "./ui/title.js";

export function TokenScreen({ refused }: { refused: boolean }): ReactNode {
  const [token, setToken] = useState("");
  return (
    <form
      className="shell-column"
      onSubmit={(event) => {
        event.preventDefault();
        offerToken(token.trim());
      }}
    >
      <Title>This server needs a token</Title>
      <p className="shell-lede">
        Ask whoever started it for the value of <code>DEEPCRITICAL_TOKEN</code>. This tab keeps it until you close it.
      </p>
      <label className="shell-label" htmlFor="token">
        Access token
      </label>
      <div className="shell-row">
        <input
          id="token"
          className="shell-input"
          type="password"
          autoComplete="off"
          required
          pattern="\s*[!-~][ -~]*"
          title="Plain letters, digits and punctuation"
          value={token}
          onChange={(event) => setToken(event.target.value)}
        />
        <button type="submit" className="button primary">
          Continue
        </button>
      </div>
      <Problem>{refused && "That token was not accepted. Check it and try again."}</Problem>
    </form>
  );
}
