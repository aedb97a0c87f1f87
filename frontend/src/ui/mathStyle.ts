// A style sheet or a font that arrives has the browser lay out the whole conversation again, which would
// stall a stream at its first formula. So these come ahead of any answer, and only KaTeX's code on demand.
import "katex/dist/katex.min.css";

const commonFonts = ["1em KaTeX_Main", "italic 1em KaTeX_Math", "1em KaTeX_Size1", "1em KaTeX_Size2"];

// One that fails is asked for again by the formula that needs it.
void Promise.allSettled(commonFonts.map((font) => document.fonts.load(font)));
