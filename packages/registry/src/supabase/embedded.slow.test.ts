import { describe } from "vitest";
import { permissionSuite } from "../../test/permission-suite.js";
import { sizeSuite } from "../../test/size-suite.js";
import { startSupabase } from "../../test/supabase.js";
import { useTeam } from "../../test/team.js";

const team = useTeam(startSupabase);

describe("large sizes", () => sizeSuite(team));
describe("who may do what", () => permissionSuite(team));
