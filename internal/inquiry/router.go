package inquiry

import (
	"regexp"
	"strings"
	"sync"

	"steward/internal/phrase"
	"steward/protocol"
)

// A cue is the wording that speaks for a route.
type cue struct {
	route   protocol.Route
	pattern *regexp.Regexp
}

func cueOf(route protocol.Route, patterns ...string) cue {
	return cue{route, regexp.MustCompile(`(?i)` + strings.Join(patterns, "|"))}
}

// cues are tried in order.
var cues = sync.OnceValue(func() []cue {
	return []cue{
		cueOf(protocol.RouteCascade,
			`\b(did|have|had) (i|we) (ever |already )?(say|said|tell|told|mention|decide|agree|note|jot|write down|written down|ask you)`,
			`\b(i|we) (said|told you|mentioned|decided|noted|jotted|wrote down)\b`,
			`\byou (remember|recall|know about me)\b|\bremind me (what|which|who|how)\b|\b(my|our) (own )?notes\b|\bwiki\b`,
			`\bmy (preferred|preferences?|favou?rite|usual)\b|\bdo i (usually |normally )?(prefer|like)\b`,
			`我们?(之前|以前|上次|曾经?)?(跟你|和你|对你)?(说过|提过|提到|告诉|决定|记下|记过)|记得|笔记([^本]|$)|维基|我的?(偏好|习惯)|我(最|更|比较)?喜欢`),
		cueOf(protocol.RouteGraph,
			`\b(who|whom|what|which|how)\b.*\b(connected|linked|related|associated|affiliated|involved)\b`,
			`\b(relation(ship)?s?|connections?|links?|ties) (between|with|to|of|does|do)\b|\b(in common|to do with|each other)\b`,
			`\bwho(m| else)?\b.*\b(works?|worked|working|deals?|dealt|reports?|partners?|collaborates?) (with|for|to|at|on)\b`,
			`\bwho (else )?(knows|owns|manages|employs|represents|supplies|introduced)\b`,
			`(什么|有何|哪些|怎样的|之间的?)(关系|联系|关联|往来)|(谁|哪些人|哪些公司).*(有关|相关|合作|共事|认识|往来|参与|汇报)|(和|与|跟|向)(谁|哪些人|哪些公司)`),
		cueOf(protocol.RouteSteps,
			`\b(compare[sd]?|comparison|versus|vs|differ(s|ent|ences?)?)\b|\?.*\w.*\?`,
			`\b(and|then) (also )?(what|when|where|who|why|how|which|did|does|is it)\b`,
			`\b(which|who)\b.*\b(more|less|\w{3,}er)\b.*\bor\b|\b(more|less|\w{3,}er)\b.*\bthan\b|\bchanged? (between|from|since)\b`,
			`\b(of|for|by|at|from) the \w+( \w+)? (who|whose|that|which)\b`,
			`比较一下|^比较|对比|相比|区别|差别|差异|不同|分别|哪.{1,4}更|？.+？|，(以及|还有|又|然后)|的那[家个位].{1,4}的`),
		cueOf(protocol.RouteTree,
			`\bsummari[sz]e\b|\bsum up\b|\b(an?|brief|short) (overview|summary|rundown|recap)\b|\b(gist|big picture|in general|broadly)\b|\boverall\W*$`,
			`\b(main|key|major|common|recurring|overall|general|central) (themes?|topics?|points|ideas|issues|findings|concerns|subjects|takeaways)\b`,
			`\b(themes|topics|trends|patterns)\b.*\b(across|throughout|in (all|my|these|the))\b|\bacross (all|my|these)\b`,
			`\bwhat('s| is| are)\b.*\babout\W*$|\bwhat (kinds?|sorts?|types?) of (things|documents|files|papers)\b`,
			`(^|请|帮我|给我)总结|总结一?下|概括|概述|概览|综述|归纳|梳理|总体|整体|大致|大意|主要(内容|讲|说|观点|话题|问题)|(哪些|什么|共同的?)(主题|话题|趋势)`),
	}
})

// Pick returns the route that a question's wording asks for. It knows English and Chinese, and calls no model.
func Pick(question string) protocol.Route {
	question = phrase.OneLine(strings.ReplaceAll(question, "’", "'"))
	for _, c := range cues() {
		if c.pattern.MatchString(question) {
			return c.route
		}
	}
	return protocol.RouteDirect
}
