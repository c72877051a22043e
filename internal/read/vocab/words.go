package vocab

import "github.com/docugraph/docugraph/graph"

// labelWords lists the labels and headings of each sense, separated by commas. One marked with a
// star also counts inside a longer label ("Dependencies on earlier stories"); where several do,
// the sense listed first here wins.
var labelWords = []struct {
	sense Sense
	words string
}{
	{OutOfScope, `*out of scope, *non goals, *not in scope, not included, excluded, exclusions, *future work, future,
		future enhancements, future considerations, follow ups, follow up, next steps, next, deferred, parallelism,
		next task, next story, наступна задача, следующая задача,
		*parallel, can run with, conflicts with, alternatives, *alternatives considered, *rejected alternatives, children,
		*fuera de alcance, *fuera del alcance, *hors périmètre, *fora do escopo, *not to build, *not to do, *do not,
		*対象外, *スコープ外, *范围外, *不包含, *非目标, *제외, *하지 않, *вне рамок,
		*fora de escopo, *hors du périmètre, *nicht im umfang, *nicht enthalten, *nicht ziele, *fuori ambito, *не входит,
		非スコープ, 非対象, *範囲外, *範圍外, *非目標, *不在范围, *不在範圍, *범위 외, *범위 밖`},
	{Downstream, `*downstream, blocks, blocking, unblocks, enables, *derived, *dependents, required by, needed by, used by,
		consumed by, depended on by, blocked stories, blocked tasks, *implemented by, ` + prerequisiteOf + `,
		 bloquea, bloque, blockiert, bloqueia, successors, блокирует, блокує,
		*下流, *後続, *下游, *后续任务, *后续依赖, *被依赖, *后置任务, *후속, *후행, 后继任务, 後繼任務, sucesores, successeurs,
		*後續任務, *後續依賴, *被依賴, *後置任務, *被依存, ブロック先, blocca, desbloquea, desbloqueia, débloque, nachfolger`},
	{Related, `*related, relates to, cross references, cross reference, *see also, further reading, siblings,
		*relacionados, *relacionadas, *relacionado,
		*voir aussi, *siehe auch, *связанные, *関連, *相关, *关联, *관련, *연관,
		*相關, *關聯, *relacionada, *verwandte, liés, liées, *correlati, *véase también, *veja também, *см также`},
	{SupersededBy, `superseded by, superceded by, replaced by, obsoleted by,
		reemplazado por, substituído por, remplacé par, ersetzt durch, sostituito da`},
	{Supersedes, `supersedes, supercedes, replaces, obsoletes, reemplaza, substitui, remplace, ersetzt, sostituisce`},
	{Affects, `affects, applies to`},
	{Criteria, `*acceptance criteria, acceptance, acceptance tests, *acceptance scenarios, success criteria, criteria, done when,
		*exit criteria, *criterios de aceptación, *critères d acceptation, *akzeptanzkriterien, abnahmekriterien,
		*critérios de aceitação, *critérios de aceite, *критерии приемки, *критерии приёмки, completion criteria,
		*受け入れ基準, *受入基準, *受け入れ条件, *受入条件, *完了条件, *验收标准, *验收条件, *인수 조건, *수용 기준, *완료 기준, *완료 조건,
		*驗收標準, *驗收條件, *验收场景, *驗收場景, *驗收情境, *完成标准, *完成標準, 验收, 驗收, *受け入れシナリオ, *完了基準, *인수 기준, *수락 기준,
		*criteri di accettazione, *escenarios de aceptación, *cenários de aceitação, *scénarios d acceptation,
		*критерии завершения, *критерии готовности, *критерії завершення, *критерії готовності,
		*критерії приймання, *критерії прийняття`},
	{Record, `results, result, outcome, notes, note, implementation notes, *completion notes, completion, completion record,
		completion report, final summary, implementation summary, *verification results, *validation results, *test results,
		*recorded results, *qa results, qa, *review notes, code review, *senior developer review, review findings, evidence,
		*change log, *changelog, *revision history, history, version history, document history, *agent record, *debug log,
		file list, work log, progress, progress log, activity log, comments, retrospective, lessons learned,
		notas, resultados, historial, historique, 変更履歴, 更新履歴, 変更記録, 变更记录,
		變更記錄, 變更紀錄, 备注, 備註, 備考, 변경 이력, 비고, histórico, notizen, ergebnisse, änderungshistorie, résultats, заметки`},
	{Parent, `parent, parent us, parent req, parent requirement, parent spec, parent id,
		 parent task, parent task id, parent story, parent epic, parent issue, parent feature,
		parent initiative, parent item, part of,
		belongs to, subtask of, padre, pai, 親, *親タスク, *父任务, *所属, *상위,
		*父任務, *所屬, *親ストーリー, 부모, tarea padre, tarefa pai, tâche parente, übergeordnet, teil von, родительская задача`},
	{DependsOn, `*depends on, depends, depend on, dep, deps, depends upon, dependent on,
		blocked on, waits for, waiting for, waiting on,
		*dependencies, *dependency, *upstream, *blocked by, requires, *prerequisites,
		*prerequisite, prereqs, builds on, predecessors, after, needs, derived from, derives from, *dependencias, dependencia,
		*depende de,
		*dépendances, *dépend de, *abhängigkeiten, *dependências, *зависимости, *зависит от,
		*依存, 前提, *前提タスク, *上流, *依赖, *前置任务, *上游, *의존, *선행,
		*依賴, *相依, *前置任務, 前置条件, 前置條件, 前提条件, 전제 조건, 사전 조건, 前置, 先決條件, 先决条件, *先行タスク,
		*abhängig von, *abhängigkeit, hängt ab von, *blockiert durch, *blockiert von, voraussetzung, voraussetzungen, vorgänger,
		dépendance, *bloqué par, *bloquée par, prérequis, pré requis, dependência, *bloqueado por, *bloqueada por, pré requisitos,
		prerrequisitos, requisitos previos, requiere, requer, *dipendenze, *dipende da, prerequisiti, зависимость, заблокировано,
		залежність, залежності, *залежить від, блокується`},
	{Validates, `validates, verifies, valida, 検証対象, 验证`},
	{Implements, `implements, satisfies, fulfills, fulfils, addresses, covers, traces to, trace, traces, traceability, realizes,
		*requirements, *requirement, requirement ids, req, reqs, requirements covered, functional requirements,
		requirements addressed, linked requirements, use case, use cases,
		implementa, requisitos, requisito, requerimientos, exigences, anforderungen, 要件, 要求, 需求, 요구사항, требования,
		anforderung, exigence, requisiti, требование, 実装要件, 対応要件, 对应需求, 對應需求, 요구 사항, frs covered, nfrs addressed`},
	{Family, `story, stories, user story, user stories, story id, epic, epics, epic id, feature, task, tasks, subtasks, sub tasks,
		sub item, sub items, child tasks, child issues, story breakdown, stories covered, plan, spec, specs, specification, design,
		system design, tech spec,
		prd, feature spec, spec reference,
		spec ref, design reference, design ref, design doc, linked story, story reference, epic reference,
		historia, historias, historia de usuario, épica, epica, tareas, ストーリー, ユーザーストーリー, エピック, 仕様, 設計,
		tarefa, tarefas, história, história de usuário, épico, aufgabe, aufgaben, tâche, tâches, задача, задачи,
		用户故事, 用戶故事, 使用者故事, 史诗, 史詩, 设计, 规格, 規格, 사용자 스토리, 스토리, 에픽, 설계`},
	{Inputs, `inputs, input, source, sources, *references, *reference, refs, ref, see, documentation, docs, documents,
		*required reading, read first, context files, links, decision, decisions, adr, adrs, architecture, uses, reuses,
		referencias, fuente, références, referenzen, referências, fonte, источники, *参照, *参考, *必读, *참고, *참조,
		*參考, *參照, *必讀, 来源, 來源, 输入, 輸入, 入力, 입력, referencia, referência, référence, referenz, quelle, quellen, riferimenti,
		verknüpfung, verknüpfungen`},
	{Summary, `summary, overview, description, goal, goals, objective, objectives, purpose, why, what, what changes, problem,
		problem statement, motivation, introduction, context, background, scope, in scope, vision, abstract, impact,
		global constraints, decision outcome,
		context and problem statement, handover, resumen, descripción, objetivo, contexto, introducción,
		résumé, zusammenfassung, beschreibung, ziel, descrição, 概要, 目的, 背景, 概述, 目标, 목적, 개요, 목표, цель, описание,
		目標, 描述, 說明, 说明, 説明, 설명, 배경, resumo, objectif, contexte, kontext, übersicht, descrizione, obiettivo`},
	{Steps, `steps, tasks subtasks, implementation plan, implementation steps, verification, testing, test plan, test cases,
		test scenarios, *files likely touched, files, files to modify, output contract, definition of done, estimation,
		checklist, quality checklist, dependency order, dependency graph, execution order, pasos, 手順,
		passos, étapes, schritte, шаги, 步骤, 步驟`},
	{Identity, `id, identifier, task id, ticket id, issue id`},
	{Title, `title, name, título, titre, titel, タイトル, 标题, 標題, 제목, titolo, название`},
	{Type, `type, kind, level, tipo`},
	{Status, `status, state, estado, statut, état, stato, ステータス, 状態, 状态, 상태, 작업 상태, статус, 狀態, situação`},
	{Priority, `priority, prioridad, priorité, priorität, prioridade, 優先度, 优先级, 優先級, 優先順序, 우선순위, priorità, приоритет`},
}

// prerequisiteOf names the work that waits, although "prerequisite" alone names what is waited for.
const prerequisiteOf = `prerequisite for, prerequisite of, prerequisite to, prerequisito de, prerequisito para, prerrequisito de,
	prerrequisito para, prérequis pour, voraussetzung für`

// phraseWords lists what, in running text, sets the sense of the references that follow.
var phraseWords = map[Sense]string{
	DependsOn: `depends on, depend on, dependent on, blocked by, requires, builds on, derived from, after, depende de, depende da,
		depende do, bloqueado por, bloqueada por, dépend de, bloqué par, abhängig von, hängt ab von, blockiert durch, dipende da,
		зависит от, залежить від`,
	Implements: "implements, satisfies, fulfills, fulfils, implementa, implémente, implementiert, реализует",
	Inputs: `see, per, read, follow, follows, following, according to, refer to, based on, described in, defined in, specified in,
		documented in, detailed in, outlined in, ver, véase, según, veja, conforme, voir, selon, siehe, gemäß, laut,
		vedi, см, согласно`,
	Downstream:   prerequisiteOf,
	Parent:       "part of, subtask of",
	SupersededBy: "superseded by, superceded by, replaced by",
	Supersedes:   "supersedes, supercedes",
	OutOfScope: `blocks, unblocks, enables, before, required by, needed by, used by, consumed by, parallel, independent,
		independently, deferred to, not depend, not require, not blocked, no dependency, out of scope, followed by,
		unlike, instead of, rather than, separately in, separately by, handled in, handled by, tracked in, left to, left for, later in`,
	Related: "see also, related to",
}

// In a script without spaces, wordsBefore end the text before a reference, and wordsAfter start the text after it. Where one
// word ends or starts with another, the longer counts.
var (
	wordsBefore = map[Sense]string{
		DependsOn:  "依赖, 依赖于, 依賴, 依賴於, 取决于, 取決於",
		Implements: "实现, 實現, 實作, 满足, 滿足",
		Inputs:     "见, 見, 参见, 參見, 详见, 詳見, 参考, 參考, 参照, 參照, 按照, 根据, 根據, 依据, 依據, 遵循",
		OutOfScope: "不依赖, 不依赖于, 不依賴, 不依賴於, 不包括, 不包含, 不涉及",
	}
	wordsAfter = map[Sense]string{
		DependsOn:  "に依存, の完了後, 完了後, 에 의존, 완료 후, 完成后, 完成後",
		Implements: "を実装, を満た, 을 구현, 를 구현",
		Inputs:     "を参照, 参照, に従, に基づ, に記載, 참고, 참조, 을 참고, 를 참고, 을 참조, 를 참조, 에 따라",
		None:       "に依存しな, に依存せず, を実装しな, 에 의존하지, 을 구현하지, 를 구현하지",
	}
)

// ownSubjects are how an item speaks of itself in such a script.
const ownSubjects = `本任务, 此任务, 该任务, 本任務, 此任務, 該任務, 本故事, 本タスクは, このタスクは, 本ストーリーは, このストーリーは,
	이 작업은, 본 작업은, 이 태스크는`

// contractWords lead the name of a contract in running text: "table: users". No two start with the same word.
var contractWords = map[graph.Kind]string{
	graph.KindTable:     "table, tables, tabla",
	graph.KindOperation: "operation id, operationid, operationids",
	graph.KindTool:      "tool, tools",
}

// placeholderWords stand where a name would, in a text that explains a notation.
const placeholderWords = `name, table name, tablename, tool name, operation name, operation id, my table, your table, some table,
	foo, bar, tbd, yyy, zzz, xyz`

// exampleWords introduce an example, with their dots removed.
const exampleWords = `eg, for example, for instance, example, examples, por ejemplo, pej, por exemplo, par exemple, zb, z b,
	zum beispiel, ad esempio, например, 例えば, 例如, 比如, 예를 들어`

// documentWords end a label that names a specification, as in "Layout spec".
const documentWords = "spec, specs, specification, specifications, design, prd, wireframe, wireframes, mockup, mockups"

// nothingWords say that a list is empty.
var nothingWords = []string{
	"nil", "not applicable", "not blocked", "independent", "nada", "nichts", "rien", "nessuno",
	"none", "n/a", "nothing", "null", "tbd", "ninguna", "ninguno", "aucune", "keine",
	"aucun", "nenhuma", "nenhum", "nessuna", "нет", "немає", "なし", "無し", "无", "無", "没有", "沒有", "없음",
}

// inversions say that the references before them in the sentence depend on this item.
var inversions = []string{"depends on this", "depend on this", "depends on it", "depend on it", "builds on this",
	"build on this", "consumes this", "consume this", "blocked by this", "requires this", "will ", "can run", "may run"}

// usingWords do so too, if what is used is then said to be made here.
var usingWords = []string{
	"uses ", "reuses ", "consumes ", "calls ", "needs ", "extends ", "relies on ", "builds on ", "depends on ",
}

var statusWords = map[graph.Status]string{
	graph.StatusDiscovery: `discovery, draft, proposed, idea, refinement, triage, needs refinement, experimental, borrador,
		rascunho, brouillon, entwurf, bozza, черновик, 下書き, 草稿, 초안`,
	graph.StatusTodo: `todo, to do, open, new, pending, planned, ready, not started, backlog, approved, ready for dev,
		ready for development, queued, drafted, pendiente, por hacer, à faire, offen, 未着手, 待办, 대기,
		pendente, a fazer, não iniciado, sin empezar, non commencé, zu erledigen, geplant, da fare, к выполнению, новая, не начато,
		запланировано, запланирована, abierto, abierta, aberto, aberta, ouvert,
		refined, refinada, refinado, não iniciada, no iniciado, no iniciada, nicht begonnen, 待开始, 待開始, 待修复, 待修復, 시작 전,
		未対応, 待辦, 未开始, 未開始, 待处理, 待處理, 待开发, 待開發, 할 일, 예정, 미착수`,
	graph.StatusInProgress: `in progress, inprogress, doing, started, active, wip, building, implementing,
		in development, ongoing, partial,
		en progreso, en curso, en cours, in arbeit, em andamento, 進行中, 进行中, 진행 중,
		en desarrollo, em desenvolvimento, en proceso, in entwicklung, в разработке, 修复中, 修復中, 実装中,
		em progresso, in bearbeitung, in corso, в работе, в процессе, 作業中, 対応中, 开发中, 開發中, 处理中, 處理中, 진행중`,
	graph.StatusBlocked: `blocked, on hold, waiting, paused, deferred, icebox, postponed, bloqueado, bloqueada, bloqué, 保留,
		bloquée, blockiert, bloccato, заблокировано, заблокирована, ブロック中, 阻塞, 已阻塞, 受阻, 暂停, 暫停, 보류, 차단됨`,
	graph.StatusReviewReady: `review ready, review, in review, ready for review, needs review, pending approval, pending review,
		awaiting review, awaiting approval, in pr, en revisión, レビュー中,
		em revisão, en revue, in prüfung, in revisione, на проверке, на ревью, レビュー待ち, 待审核, 待審核, 审核中, 審核中, 검토 중, 리뷰 중`,
	graph.StatusDone: `done, closed, complete, completed, finished, shipped, implemented, accepted, resolved, merged,
		released, fixed,
		verified, delivered, hecho, completado, completada, terminado, terminé, erledigt,
		concluído, concluída, concluido, concluida, feito, terminada, 完了, 完成, 已完成, 완료,
		выполнена, выполнен, завершена, завершён, завершен, реализована, закрыта, cerrado, cerrada, fechado, fechada,
		hecha, finalizado, finalizada, terminée, fait, fertig, abgeschlossen, fatto, completato, готово, выполнено, завершено,
		implementado, implementada, implementiert, implémenté, umgesetzt, реализовано, 已实现, 已實現, 完了済み, 実装済み, 対応済み, 완료됨`,
	graph.StatusCancelled: `cancelled, canceled, dropped, abandoned, rejected, won t do, wont do, won t fix,
		won t implement, wontfix, obsolete, superseded, superceded,
		deprecated, archived, withdrawn, duplicate, deleted, cancelado, annulé, 中止,
		cancelada, annulée, abgebrochen, verworfen, annullato, отменено, отменена, キャンセル, 取消, 已取消, 취소, 취소됨`,
}

// kindWords name a kind in a type field, or as a folder.
var kindWords = map[graph.Kind]string{
	graph.KindTask: `task, tasks, subtask, bug, bugs, chore, chores, spike, ticket, tickets, issue, issues, feature, enhancement,
		work item, work items, work order, work orders, tarea, tareas, tarefa, tarefas, aufgabe, aufgaben, tâche, tâches`,
	graph.KindStory: `story, stories, user story, user stories, historia, historias, história, histórias, historias usuario,
		historias de usuario`,
	graph.KindEpic:        "epic, epics, initiative, épica, épicas, épico, épicos, epica, epicas, epico, epicos",
	graph.KindPlan:        "plan, plans, design",
	graph.KindSpec:        "spec, specs, specification, specifications, prd, proposal, rfc, rfcs, vision",
	graph.KindDecision:    "decision, decisions, adr, adrs, decision records, architecture decisions",
	graph.KindRequirement: "requirement",
	graph.KindIndex:       "index",
	graph.KindDocument:    "document, blocker",
}

var prefixWords = map[graph.Kind]string{
	graph.KindStory:       "US, STORY, HU",
	graph.KindEpic:        "EP, EPIC",
	graph.KindTask:        "BE, FE, IX, T, TASK, BUG",
	graph.KindDecision:    "ADR, DEC, DECISION",
	graph.KindRequirement: "REQ, REQUIREMENT, FR, NFR, SC, UC, BR, PROPERTY",
	graph.KindCriterion:   "AC",
}

// numberedWords gives, for each prefix, the words that stand for it before a number: "Story 2.1".
var numberedWords = map[string]string{
	"US": `user story, user stories, story, stories, historia de usuario, historia, historias, ストーリー, ユーザーストーリー,
		用户故事, 用戶故事, 使用者故事, 故事, 사용자 스토리, 유저 스토리, 스토리, história de usuário, história, histórias,
		récit utilisateur, история`,
	"EP":   "epic, epics, épica, épico, エピック, 史诗, 史詩, 에픽, эпик",
	"TASK": "task, tasks, tarea, tareas, tarefa, tarefas, aufgabe, aufgaben, tâche, tâches, задача, タスク, 任务, 任務, 태스크, 작업",
	"REQ": `requirement, requirements, req, reqs, requisito, requisitos, requerimiento, exigence, anforderung, 要件,
		要求, 需求, 요구사항, требование`,
	"PROPERTY": "property, properties, propiedad, propriedade, プロパティ, 属性, 屬性",
	"ADR":      "adr, adrs, decision, decisions",
	"DOC":      "doc",
}

// standards look like IDs and are not.
const standards = `UTF, SHA, MD, ISO, IEC, IEEE, AES, RSA, HS, RS, ES, ED, CRC, HTTP, TLS, SSL, IPV, OAUTH, BASE,
		CVE, CWE, GPT, WCAG, PSR, JSR, ECMA, K8S, K3S, K9S,
	HTML, CSS, ARM, AMD, X, V, H, EC, PKCS, FIPS, SOC, UTC, GMT, WIN, CP, INT, UINT, PBKDF, WSL, COVID, LATIN, OIDC, MP, P, Q, L`

// waitingLabels are the labels of DependsOn that can only name what the work waits for. The others, such as
// "Dependencies" and "Requires", also list libraries and tools.
var waitingLabels = []string{
	"depends on", "depend on", "depends upon", "dependent on", "blocked by", "blocked on", "waits for", "waiting for", "waiting on",
	"predecessors", "depende de", "bloqueado por", "bloqueada por", "dépend de",
	"bloqué par", "bloquée par", "abhängig von", "hängt ab von", "blockiert durch", "blockiert von", "dipende da", "зависит от",
	"前提タスク", "先行タスク", "前置任务", "前置任務",
}
