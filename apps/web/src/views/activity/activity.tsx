import type { ViewProps } from "../../app.js";
import { Choice, Tabs } from "../../parts/controls.js";
import { Page } from "../../parts/states.js";
import { changed, offsetIn } from "../../router.js";
import { Log } from "./log.js";
import { Summary } from "./summary.js";

const PERIODS = [30, 7, 90];

export function ActivityView({ query }: ViewProps) {
  const days = PERIODS.find((period) => period === Number(query.get("days"))) ?? 30;
  const tab = query.get("tab") === "log" ? "log" : "";
  const choices = PERIODS.map((period): [string, string] => [`${period}`, `Last ${period} days`]);
  return (
    <Page
      title="Activity"
      lead="What you and your agents asked of the library. Looking around here does not count."
      tools={<Choice name="days" label="Period" query={query} choices={choices} />}
    >
      <Tabs
        current={tab}
        tabs={[
          ["", "Summary"],
          ["log", "Every call"],
        ]}
        href={(name) => changed({ tab: name })}
      />
      {tab ? <Log days={days} offset={offsetIn(query)} /> : <Summary days={days} />}
    </Page>
  );
}
