import type { CommonAction as Name } from "../contract/handler.js";
import type { CommonAction } from "./common.js";
import { create } from "./create.js";
import { remove } from "./delete.js";
import { history } from "./history.js";
import { move } from "./move.js";
import { publish } from "./publish.js";
import { restore } from "./restore.js";
import { update } from "./update.js";

export const commonActions: Record<Name, CommonAction> = {
  create,
  update,
  move,
  delete: remove,
  history,
  restore,
  publish,
};

export const isCommon = (action: string): action is Name => Object.hasOwn(commonActions, action);
