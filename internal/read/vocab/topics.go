package vocab

import (
	"slices"
	"strings"
	"sync"
)

// Topics is a set of things that a heading or a file's name says that its text is about.
type Topics uint8

// The topics.
const (
	Data      Topics = 1 << iota // models, schemas and interfaces
	Decisions                    // what was decided, and what must hold
	Errors                       // failures and edge cases
	Setup                        // installing, running and finding one's way
	Progress                     // what has happened so far
	Plans                        // the order of work
)

// topicWords are the starts of words. In a script without spaces they count anywhere.
var topicWords = map[Topics][]string{
	Data: split(`model, schema, entit, table, interface, type, contract, esquema, entidad, tabla, tabela, modèle, modell,
		模型, 表结构, 接口, モデル, スキーマ, 모델, 스키마, 엔티티`),
	Decisions: split(`decis, rule, convention, constraint, pattern, regla, regra, règle, décis, entscheid, regel,
		决策, 规则, 约束, 決定, ルール, 制約, 결정, 규칙`),
	Errors: split("error, edge, erro, erreur, fehler, 错误, 异常, 边界, エラー, 오류, 에러, 예외"),
	Setup: split(`setup, install, instal, command, comando, deploy, structure, estructura, estrutura, quickstart, readme, guide,
		安装, 部署, 目录, セットアップ, 설치, 배포`),
	Progress: split(`summary, state, status, report, review, log, changelog, progress, verification, uat, retrospective, deferred,
		总结, 报告, 进度, 報告, 보고`),
	Plans: split("plan, roadmap, 计划, 計画, 계획"),
}

// topicStarts are the entries of topicWords, by their first byte.
var topicStarts = sync.OnceValue(func() (byFirst *[256][]topicStart) {
	byFirst = new([256][]topicStart)
	for topic, starts := range topicWords {
		for _, start := range starts {
			byFirst[start[0]] = append(byFirst[start[0]], topicStart{start, topic})
		}
	}
	return byFirst
})

type topicStart struct {
	text  string
	topic Topics
}

// TopicsOf returns the topics of a heading, or of a file's name.
func TopicsOf(title string) (topics Topics) {
	const firstUnspaced, shortWord = 0xE3, 3 // a short one, such as "log", must be the whole word
	for word := range strings.FieldsSeq(Normalize(title)) {
		for at := range len(word) {
			if at > 0 && word[at] < firstUnspaced {
				continue
			}
			for _, start := range topicStarts()[word[at]] {
				if strings.HasPrefix(word[at:], start.text) && (len(start.text) > shortWord || word == start.text) {
					topics |= start.topic
				}
			}
		}
	}
	return topics
}

var obligationWords = split("MUST, SHALL, must, never, DEBE, debe, DEVE, deve, DOIT, doit, muss, 必须, 禁止, なければ, 해야")

// Obliges reports whether a text says that something must be so.
func Obliges(text string) bool {
	return slices.ContainsFunc(obligationWords, func(word string) bool { return strings.Contains(text, word) })
}
