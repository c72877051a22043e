package vocab

import (
	"slices"
	"strings"
	"sync"

	"github.com/docugraph/docugraph/graph"
)

// asideWords say that work is not to be done, or not now. They are fewer than the status words, since they stand in
// titles: "Remove the flag (deprecated)" is live work.
var asideWords = map[graph.Status]string{
	graph.StatusCancelled: `cancelled, canceled, dropped, skipped, abandoned, descoped, superseded, won t do, wont do, won t fix,
		wontfix, not doing, not needed, no longer needed, not applicable, out of scope, non goals,
		cancelado, cancelada, descartado, descartada, annulé, annulée, entfällt, отменено, 中止, 取消, 已取消, 취소`,
	graph.StatusBlocked: `deferred, postponed, on hold, parked, someday, icebox, future work, future enhancements,
		future improvements, future considerations, not in this change, not in this release,
		aplazado, aplazada, pospuesto, pospuesta, adiado, reporté, zurückgestellt, отложено, 保留, 延期, 보류`,
}

var (
	// asideReasons go on from such a word to say why, or until when.
	asideReasons = []string{"to", "until", "for", "by", "because", "per", "as", "pending"}
	// asideNouns end a heading over such work: "Deferred original tasks".
	asideNouns = []string{"tasks", "work", "items", "ideas", "features"}
)

var asideStatuses = sync.OnceValue(func() map[string]graph.Status {
	statuses := map[string]graph.Status{}
	for status, words := range asideWords {
		for _, word := range split(words) {
			statuses[word] = status
		}
	}
	return statuses
})

// SetAside returns CANCELLED for a remark or heading such as "won't do", BLOCKED for one such as "Deferred to v2", and
// otherwise "". The word must be all that it says: "Deferred loading" is a feature.
func SetAside(remark string) graph.Status {
	words := strings.Fields(Normalize(remark))
	for n := min(len(words), maxStatusWords); n > 0; n-- {
		status, ok := asideStatuses()[strings.Join(words[:n], " ")]
		if !ok {
			continue
		}
		rest := words[n:]
		if len(rest) == 0 || slices.Contains(asideReasons, rest[0]) ||
			len(rest) <= 2 && slices.Contains(asideNouns, rest[len(rest)-1]) {
			return status
		}
	}
	return ""
}

var (
	// reviewWords say that a checklist is for looking over work.
	reviewWords = split(`review, reviewer, validation, verification, quality, acceptance, qa, pr, test, testing, gate,
		revisión, calidad, validación, revisão, qualidade, validação, revue, qualité, qualität, abnahme`)
	// unspacedReviewWords do so in languages that write words together.
	unspacedReviewWords = split(`レビュー, 品質, 検証, 受け入れ, 审查, 審查, 评审, 評審, 质量, 验收, 驗收, 验证, 驗證, 리뷰, 검증, 품질`)
	// checklistWords call a list a checklist, in the other languages.
	checklistWords = split(`checkliste, checklist de, checklist da, lista de verificación, lista de verificação, liste de contrôle,
		チェックリスト, 清单, 清單, 체크리스트`)
	// reviewHeadings head such a checklist without calling it one.
	reviewHeadings = []string{
		"definition of done", "definition of ready", "format validation", "constitution check", "quality gates", "gate status",
	}
)

// IsReviewChecklist reports whether a heading or a file's name is like "Review checklist" or "Definition of done".
func IsReviewChecklist(title string) bool {
	label := Normalize(title)
	isInLabel := func(word string) bool { return strings.Contains(label, word) }
	if !strings.HasSuffix(label, " checklist") && !slices.ContainsFunc(checklistWords, isInLabel) {
		return slices.Contains(reviewHeadings, label)
	}
	return slices.ContainsFunc(unspacedReviewWords, isInLabel) ||
		slices.ContainsFunc(strings.Fields(label), func(word string) bool { return slices.Contains(reviewWords, word) })
}

// checkHeadings may follow one other word: "Manual verification", but not "Add input validation".
var checkHeadings = []string{
	"criteria", "verification", "validation", "check", "checks", "gate", "gates", "questions", "risks", "assumptions", "metrics",
	"test plan", "progress tracking", "進捗トラッキング",
}

// NamesChecks reports whether a heading of a plan stands over things to confirm, rather than things to do.
func NamesChecks(heading string) bool {
	label := Normalize(heading)
	_, afterFirst, _ := strings.Cut(label, " ")
	return IsReviewChecklist(heading) || slices.Contains(checkHeadings, label) || slices.Contains(checkHeadings, afterFirst)
}
