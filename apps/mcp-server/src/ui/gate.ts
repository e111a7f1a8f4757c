import type { IncomingHttpHeaders } from "node:http";
import { KiwiError } from "@kiwi/core/plugin";
import { attempt, randomHex } from "@kiwi/util";
import { accessRules } from "../mcp/http/access.js";

/** Long enough for a browser to start. If none does, the ticket must not stay good. */
const TICKET_MS = 120_000;

const passes = (check: () => void): boolean => attempt(() => check() ?? true) === true;

/** The MCP server's guards, with advice for a person at a browser. */
export class Gate {
  readonly token = randomHex(24);
  /**
   * For the browser that Kiwi opens, since other users can read a command's arguments and a browser
   * keeps the addresses it was given. It is exchanged for the token, once.
   */
  readonly ticket = randomHex(24);
  readonly #rules = accessRules({}, this.token);
  #ticketEndsAt = Date.now() + TICKET_MS;

  checkAddress(headers: IncomingHttpHeaders): void {
    if (passes(() => this.#rules.checkAddress(headers))) return;
    throw new KiwiError({
      code: "forbidden",
      message: "The request is for another host, or from another origin.",
      hint: "Open the address that kiwi ui printed.",
    });
  }

  checkToken(headers: IncomingHttpHeaders): void {
    if (!passes(() => this.#rules.checkToken(headers))) throw unauthorized();
  }

  /** Gives the token to a request that has it, or has the unused ticket. */
  enter(headers: IncomingHttpHeaders): string {
    const isTicket = passes(() => accessRules({}, this.ticket).checkToken(headers));
    if (isTicket && Date.now() < this.#ticketEndsAt) this.#ticketEndsAt = 0;
    else this.checkToken(headers);
    return this.token;
  }
}

const unauthorized = (): KiwiError =>
  new KiwiError({
    code: "unauthorized",
    message: "The request does not have the token of this run of kiwi ui.",
    hint: "Open the address that kiwi ui printed in your terminal. Each run has a new one.",
  });
