import type { Usage } from "@kiwi/protocol";
import { counted } from "../../words.js";

const DAY_MS = 86_400_000;
const HEIGHT = 100;

const dayName = (day = ""): string =>
  new Date(day).toLocaleDateString("en", { day: "numeric", month: "short", timeZone: "UTC" });

export function DaysChart({ usage, days }: { usage: Usage; days: number }) {
  // The period starts within a day, so it touches one more.
  const bars = Array.from({ length: days + 1 }, (_, at) => {
    const day = new Date(Date.now() - (days - at) * DAY_MS).toISOString().slice(0, 10);
    return usage.days.find((each) => each.day === day) ?? { day, calls: 0, failures: 0 };
  });
  const most = Math.max(1, ...bars.map(({ calls }) => calls));
  const bar = (kind: string, at: number, count: number) => {
    const height = Math.max((count / most) * HEIGHT, count ? 1.5 : 0);
    return <rect class={kind} x={at + 0.14} y={HEIGHT - height} width={0.72} height={height} />;
  };
  const label = `Calls a day, at most ${most}`;
  return (
    <figure class="days">
      <figcaption>
        <span class="grow">{label}</span>
        <span class="key calls">Worked</span>
        <span class="key failures">Failed</span>
      </figcaption>
      <svg
        viewBox={`0 0 ${bars.length} ${HEIGHT}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={label}
      >
        {bars.map(({ day, calls, failures }, at) => (
          <g key={day}>
            <title>{`${dayName(day)}: ${counted(calls, "call")}, ${failures} failed`}</title>
            <rect class="slot" x={at} y={0} width={1} height={HEIGHT} />
            {bar("calls", at, calls)}
            {bar("failures", at, failures)}
          </g>
        ))}
      </svg>
      <div class="axis">
        {[0, Math.floor(days / 2), days].map((at) => (
          <span key={at}>{dayName(bars[at]?.day)}</span>
        ))}
      </div>
    </figure>
  );
}
