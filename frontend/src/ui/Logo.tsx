/** The bell of build/appicon.png, in the theme's colours. */
export function Logo({ large }: { large?: boolean }) {
  return (
    <svg aria-hidden viewBox="16 16 480 480" className={large ? "size-13 shrink-0" : "size-6 shrink-0"}>
      <rect x="16" y="16" width="480" height="480" rx="112" className="fill-accent" />
      <g className="fill-on-accent">
        <rect x="216" y="112" width="80" height="28" rx="14" />
        <path d="M242 130h28v50h-28zM112 324v-8a144 144 0 0 1 288 0v8z" />
        <rect x="88" y="348" width="336" height="40" rx="20" />
      </g>
      <path
        d="m210 258 32 32 62-62"
        strokeWidth="24"
        strokeLinecap="round"
        strokeLinejoin="round"
        className="fill-none stroke-accent"
      />
    </svg>
  );
}
