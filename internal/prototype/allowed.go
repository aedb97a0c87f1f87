package prototype

import (
	"regexp"
	"strings"
)

// elements are those that are kept, by namespace. None loads or runs anything without an attribute that is not kept.
var elements = map[string]map[string]bool{
	"": setOf(`html head title style body
		address article aside footer header h1 h2 h3 h4 h5 h6 hgroup main nav search section
		blockquote dd div dl dt figcaption figure hr li menu ol p pre ul center
		a abbr b bdi bdo br cite code data del dfn em i ins kbd mark q rp rt ruby s samp small span strong sub sup
		time u var wbr img picture
		table caption col colgroup tbody td tfoot th thead tr
		form button datalist fieldset input label legend meter optgroup option output progress select textarea
		details dialog summary`),
	"svg": setOf(`svg g defs symbol use title desc style a
		circle ellipse line path polygon polyline rect text tspan textPath
		linearGradient radialGradient stop pattern clipPath mask marker
		filter feBlend feColorMatrix feComposite feDropShadow feFlood feGaussianBlur feMerge feMergeNode feOffset`),
}

// opaque are the elements that go with all that they hold. The others that are not kept leave their content.
var opaque = setOf(`script template iframe frameset noframes noembed object applet audio video canvas xmp plaintext`)

var attributes = setOf(`id class style title lang dir hidden role tabindex inert popover popovertarget popovertargetaction
	alt width height align valign border cellpadding cellspacing colspan rowspan span scope headers start reversed datetime media
	type name value placeholder checked selected disabled readonly required multiple for label list open
	min max step low high optimum rows cols size minlength maxlength inputmode
	viewBox preserveAspectRatio x y x1 x2 y1 y2 cx cy r rx ry fx fy dx dy d points pathLength transform
	fill fill-opacity fill-rule clip-path clip-rule mask filter opacity color stop-color stop-opacity offset
	stroke stroke-width stroke-linecap stroke-linejoin stroke-dasharray stroke-dashoffset stroke-miterlimit stroke-opacity
	font-family font-size font-style font-weight letter-spacing text-anchor dominant-baseline startOffset
	gradientUnits gradientTransform patternUnits patternTransform
	marker-start marker-mid marker-end markerWidth markerHeight refX refY orient
	in in2 result mode operator values stdDeviation flood-color flood-opacity`)

var custom = regexp.MustCompile(`^(aria|data)-[a-z0-9-]+$`)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
