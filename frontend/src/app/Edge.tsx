import { useEffect, useEffectEvent, useRef } from "react";
import { Button } from "@/ui/Button";

/** An end of the drawn turns. It asks for more when it comes near the view, or is pressed. */
export function Edge({ label, onReach }: { label: string; onReach: () => void }) {
  const box = useRef<HTMLDivElement>(null);
  const reach = useEffectEvent(onReach);
  useEffect(() => {
    if (!box.current) return;
    const observer = new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting && reach(), {
      root: box.current.closest("section"),
      rootMargin: "50% 0px",
    });
    observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={box} className="text-center">
      <Button look="ghost" size="small" onClick={onReach}>
        {label}
      </Button>
    </div>
  );
}
