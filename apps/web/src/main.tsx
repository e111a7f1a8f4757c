import { render } from "preact";
import { App } from "./app.js";
import "./styles/base.css";
import "./styles/shell.css";
import "./styles/parts.css";
import "./styles/item.css";
import "./styles/text.css";
import "./styles/charts.css";
import { takeToken } from "./token.js";
import { refreshAll } from "./use-api.js";

// Pasting a new run's address into an open tab changes only its fragment.
addEventListener("hashchange", () => takeToken().then(refreshAll));
takeToken().then(() => render(<App />, document.body));
