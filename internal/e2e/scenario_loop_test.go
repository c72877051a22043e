package e2e

// reporting is the step that reports one criterion.
func reporting(id, criterion, status string) step {
	return agent("report_criteria", `{"story_id":"`+id+`","results":[{"criterion_id":"`+criterion+`","status":"`+status+`","detail":"Seen with curl."}]}`)
}

func loopScenarios() []scenario {
	const title = "User Authentication"
	return []scenario{{
		name:  "only unfinished work holds work up",
		files: "-- docs/tasks/BE-07_audit.md --\n---\nid: BE-07\nstatus: todo\npriority: low\ndepends_on: [US-01]\n---\n# BE-07: Audit\n",
		steps: []step{
			agent("select_tasks", `{"ready":true,"type":"task"}`).lists("tasks", "BE-01", "BE-07"),
			agent("select_tasks", `{"ready":true,"limit":2}`).lists("tasks", "BE-06", "BE-01"),
			agent("select_tasks", `{"parent_id":"US-01","title_pattern":"audit"}`).lists("tasks", "BE-07"),
			agent("select_tasks", `{"ready":true,"category":"medium"}`).gives(`{"tasks":[],"held_up":[{"id":"BE-02"}]}`).holds("BE-03"),
			agent("complete_task", `{"task_id":"BE-01"}`),
			agent("complete_task", `{"task_id":"BE-03"}`),
			person("next", "--limit", "1").lists("tasks", "BE-02"),
		},
	}, {name: "starting warns of unfinished dependencies", steps: []step{
		agent("mark_in_progress", `{"story_id":"BE-02"}`).gives(`{"status":"IN_PROGRESS","claimed_by":"builder"}`).holds(`"warnings"`, "BE-03"),
		agent("mark_in_progress", `{"story_id":"BE-02"}`).gives(`{"status":"IN_PROGRESS","modified_files":[]}`),
		agent("mark_in_progress", `{"story_id":"BE-06"}`).gives(`{"status":"IN_PROGRESS","warnings":null}`),
		agent("mark_in_progress", `{"story_id":"US-03"}`).gives(`{"status":"IN_PROGRESS"}`),
		agent("mark_in_progress", `{"story_id":"BE-04"}`).refused("DONE"),
		agent("mark_in_progress", `{"story_id":"BE-05"}`).refused("REVIEW_READY"),
		agent("mark_in_progress", `{"story_id":"SPEC-01"}`).refused("SPEC-01"),
		agent("get_status", `{}`).lists("in_progress", "US-03", "BE-02", "BE-06").writesNothing(),
	}}, {name: "a blocker holds an item until a person answers", steps: []step{
		agent("mark_in_progress", `{"story_id":"BE-01"}`),
		agent("raise_blocker", `{"story_id":"BE-01","summary":"No store"}`).refused("decision"),
		agent("raise_blocker", `{"story_id":"BE-01","summary":"No store","attempting":"Saving","failing":"No server","decision_needed":"Redis or SQL?"}`).gives(
			`{"item_id":"BE-01","item_status":"BLOCKED","status":"open"}`),
		agent("get_status", `{}`).gives(`{"blocked":[{"id":"BE-01"}],"blockers":[{"decision_needed":"Redis or SQL?"}]}`),
		agent("mark_done", `{"story_id":"BE-01"}`).refused("blocker answer"),
		agent("mark_done", `{"story_id":"BE-01","force":true,"reason":"In a hurry."}`).refused("blocker answer"),
		agent("complete_task", `{"task_id":"BE-01"}`).refused("blocker answer"),
		agent("update_task", `{"task_id":"BE-01","status":"TODO"}`).refused("blocker"),
		person("blocker", "answer", "BE-01", "Keep them in PostgreSQL."),
		agent("get_task_context", `{"taskId":"BE-01"}`).holds("Keep them in PostgreSQL."),
		agent("mark_done", `{"story_id":"BE-01"}`).gives(`{"status":"DONE"}`),
	}}, {name: "a stop refuses every call on an item and its subtasks", steps: []step{
		agent("mark_in_progress", `{"story_id":"BE-02"}`),
		person("stop", "US-01"),
		agent("get_story", `{"story_id":"US-01"}`).refusedAsStopped(title),
		agent("get_context", `{"story_id":"US-01"}`).refusedAsStopped(title),
		agent("get_task_context", `{"taskId":"BE-02"}`).refusedAsStopped(title),
		agent("get_node", `{"id":"BE-02"}`).refusedAsStopped(title),
		agent("get_impact", `{"id":"BE-02"}`).refusedAsStopped(title),
		agent("select_tasks", `{"parent_id":"US-01"}`).refusedAsStopped(title),
		agent("select_tasks", `{"task_id":"BE-02"}`).refusedAsStopped(title),
		agent("mark_in_progress", `{"story_id":"BE-01"}`).refusedAsStopped(title),
		agent("update_task", `{"task_id":"BE-02","note":"More."}`).refusedAsStopped(title),
		agent("create_task", `{"title":"More","parent_id":"US-01"}`).refusedAsStopped(title),
		reporting("BE-02", "AC-1", "pass").refusedAsStopped(title),
		agent("raise_blocker", `{"story_id":"BE-02","summary":"Why","decision_needed":"Why?"}`).refusedAsStopped(title),
		agent("mark_done", `{"story_id":"BE-02"}`).refusedAsStopped(title),
		agent("complete_task", `{"task_id":"BE-01"}`).refusedAsStopped(title),
		agent("accept_story", `{"story_id":"US-01"}`).refusedAsStopped(title),
		agent("list_stories", `{}`).lists("stories", "US-01", "US-02", "US-03"),
		agent("get_status", `{}`).gives(`{"stopped":[{"id":"US-01"}],"ready":[{"id":"BE-06"}]}`),
		person("resume", "US-01").gives(`{"status":"TODO"}`),
		reporting("BE-02", "AC-1", "pass").gives(`{"status":"IN_PROGRESS"}`),
	}}, {name: "cancelling stops an item until it is resumed", steps: []step{
		agent("cancel_task", `{"task_id":"BE-01","comment":"Not needed."}`).gives(`{"status":"CANCELLED"}`),
		agent("update_task", `{"task_id":"BE-01","status":"TODO"}`).refusedAsStopped("Session store"),
		agent("get_story", `{"story_id":"US-01"}`).gives(`{"status":"TODO"}`),
		person("resume", "BE-01"),
		agent("mark_in_progress", `{"story_id":"BE-01"}`).gives(`{"status":"IN_PROGRESS"}`),
	}}, {
		name:  "a decision joins the bundles of what it affects",
		files: "-- AGENTS.md --\n# Ours\n\nRun the tests.\n-- CLAUDE.md --\n# Also ours\n",
		steps: []step{
			agent("log_decision", `{"title":"Use Redis","reasoning":"It expires keys.","category":"whim"}`).refused("whim", "trade-off"),
			agent("log_decision", `{"title":"Use Redis","reasoning":"It expires keys.","category":"technical","affects":["BE-99"]}`).refused("BE-99"),
			agent("log_decision", `{"title":"Use Redis","reasoning":"It expires keys.","category":"technical","affects":["BE-01"]}`).gives(
				`{"title":"Use Redis","category":"technical","affects":["BE-01"],"modified_files":["docs/decisions/ADR-01_use-redis.md"]}`),
			agent("get_task_context", `{"taskId":"BE-01"}`).holds("It expires keys."),
			agent("get_task_context", `{"taskId":"BE-06"}`).lacks("It expires keys."),
			person("sync", "--context"),
			onDisk("AGENTS.md").holds("# Ours\n\nRun the tests.\n", "Use Redis"),
			onDisk("CLAUDE.md").holds("# Also ours\n", "Use Redis"),
			person("sync", "--context").writesNothing(),
		},
	}, {name: "a story has a setting", steps: []step{
		agent("get_context", `{"story_id":"US-01"}`).holds("Maya").writesNothing().gives(
			`{"story":{"id":"US-01"},"related_stories":[{"id":"US-02"}],"data_model":[{"id":"table:users"}]}`),
		agent("get_context", `{"story_id":"US-99"}`).refused("US-99"),
	}}, {
		name: "an import is safe to run twice",
		files: "-- .mcp-tasks/tasks.ednl --\n" +
			`{:id 1 :title "Old chore" :description "From before." :design "Keep it small." :category "simple" :type :chore :status :open :meta {"team" "core"} :relations []}` + "\n",
		steps: []step{
			person("import", "mcp-tasks").gives(`{"imported":[{"title":"Old chore","type":"chore","category":"simple","status":"TODO"}]}`),
			person("import", "mcp-tasks").gives(`{"imported":[],"skipped":1}`).writesNothing(),
			agent("get_node", `{"id":"BE-07"}`).holds("From before.", "Keep it small.", "core"),
		},
	}}
}

func gateScenarios() []scenario {
	return []scenario{{name: "must criteria gate finishing", steps: []step{
		agent("mark_in_progress", `{"story_id":"BE-02"}`),
		agent("mark_done", `{"story_id":"BE-02"}`).refused("AC-1", "A wrong password gets 401.").lacks("AC-2"),
		reporting("BE-02", "AC-9", "pass").refused("AC-9", "AC-1"),
		reporting("BE-02", "AC-1", "maybe").refused("maybe"),
		agent("report_criteria", `{"story_id":"BE-02","results":[{"criterion_id":"AC-1","status":"pass"},{"criterion_id":"AC-9","status":"pass"}]}`).refused("AC-9"),
		reporting("BE-02", "AC-1", "pass").holds("$commit").gives(
			`{"acceptance_criteria":[{"status":"pass","evidence":{"text":"Seen with curl.","actor":"builder"}},{"status":"pending"}]}`),
		reporting("BE-02", "AC-1", "fail").gives(`{"acceptance_criteria":[{"status":"fail"},{}]}`),
		agent("complete_task", `{"task_id":"BE-02"}`).refused("AC-1"),
		reporting("BE-02", "AC-1", "blocked"),
		agent("mark_done", `{"story_id":"BE-02"}`).refused("AC-1"),
		reporting("BE-02", "AC-1", "pass"),
		agent("mark_done", `{"story_id":"BE-02"}`).gives(`{"status":"DONE"}`),
	}}, {name: "force needs a reason and is recorded", steps: []step{
		agent("mark_in_progress", `{"story_id":"BE-02"}`),
		agent("mark_done", `{"story_id":"BE-02","force":"false"}`).refused("AC-1"),
		agent("mark_done", `{"story_id":"BE-02","force":true}`).refused("reason"),
		agent("mark_done", `{"story_id":"BE-02","force":true,"reason":"The test rig is down."}`).gives(
			`{"status":"DONE","history":[{},{"action":"forced"}]}`).holds("The test rig is down."),
	}}, {name: "an update cannot pass a gate", steps: []step{
		agent("update_task", `{"task_id":"BE-02","status":"DONE"}`).refused("done"),
		agent("update_task", `{"task_id":"BE-02","status":"closed"}`).refused("done"),
		agent("update_task", `{"task_id":"US-01","status":"REVIEW_READY"}`).refused("done"),
		agent("update_task", `{"task_id":"US-02","status":"DONE"}`).refused("accept"),
		agent("update_task", `{"task_id":"BE-02","status":"CANCELLED"}`).refused("cancel"),
		agent("update_task", `{"task_id":"BE-02","status":"soonish"}`).refused("soonish"),
		agent("update_task", `{"task_id":"BE-02","clear":["acceptance_criteria"]}`).refused(),
		agent("update_task", `{"task_id":"BE-02","description":"Nothing to prove."}`),
		agent("mark_done", `{"story_id":"BE-02"}`).refused("AC-1"),
	}}, {name: "only a person confirms for the founder", steps: []step{
		agent("mark_in_progress", `{"story_id":"US-03"}`),
		reporting("US-03", "AC-1", "pass").refused("founder_confirm"),
		agent("mark_done", `{"story_id":"US-03"}`).refused("AC-1"),
		person("report", "US-03", "--pass", "AC-1").gives(`{"acceptance_criteria":[{"status":"pass","evidence":{"by":"person"}}]}`),
		agent("mark_done", `{"story_id":"US-03"}`).gives(`{"status":"REVIEW_READY"}`),
		agent("mark_done", `{"story_id":"US-03"}`).refused("REVIEW_READY"),
	}}, {name: "only check runs a command", steps: []step{
		agent("mark_in_progress", `{"story_id":"BE-06"}`),
		agent("get_task_context", `{"taskId":"BE-06"}`).holds("git init -q ran").writesNothing(),
		reporting("BE-06", "AC-1", "fail"),
		agent("mark_done", `{"story_id":"BE-06"}`).refused("AC-1"),
		onDisk("ran/.git/HEAD").refused(),
		person("check", "BE-06").gives(`{"passed":true,"acceptance_criteria":[{"status":"pass"}]}`),
		onDisk("ran/.git/HEAD").holds("ref:"),
		agent("mark_done", `{"story_id":"BE-06"}`).gives(`{"status":"DONE"}`),
	}}, {
		name: "a report does not outrank a run",
		files: "-- docs/tasks/BE-07_audit.md --\n---\nid: BE-07\nstatus: todo\n---\n# BE-07: Audit\n\n## Acceptance Criteria\n\n" +
			"- [ ] **AC-1** (must, executable: `exit 3`): It logs.\n",
		steps: []step{
			agent("report_criteria", `{"story_id":"BE-07","results":[{"criterion_id":"AC-1","status":"pass"}]}`).refused("needs a detail"),
			reporting("BE-07", "AC-1", "pass").gives(`{"acceptance_criteria":[{"status":"pass","source":"reported"}]}`),
			agent("get_status", `{}`).gives(`{"unverified":[{"id":"BE-07","reported":["AC-1"]}]}`),
			step{command: []string{"check", "BE-07"}, fails: true}.holds("exit 3"),
			reporting("BE-07", "AC-1", "pass").refused("same code", "exit 3"),
			agent("mark_done", `{"story_id":"BE-07"}`).refused("AC-1"),
		},
	}, {name: "runs alone may be required", files: "-- .docugraph.yaml --\nevidence: run\n", steps: []step{
		reporting("BE-06", "AC-1", "pass").refused("evidence: run"),
		person("check", "BE-06").gives(`{"passed":true}`),
		agent("mark_done", `{"story_id":"BE-06"}`).gives(`{"status":"DONE"}`),
	}}, {name: "all work may need review", files: "-- .docugraph.yaml --\nreview: all\n", steps: []step{
		agent("complete_task", `{"task_id":"BE-01"}`).gives(`{"status":"REVIEW_READY"}`),
		agent("select_tasks", `{"ready":true,"parent_id":"US-01"}`).lists("tasks"),
		agent("accept_task", `{"task_id":"BE-01"}`).gives(`{"status":"DONE"}`),
		agent("select_tasks", `{"ready":true,"parent_id":"US-01"}`).lists("tasks", "BE-03"),
	}}, {name: "no work may need review", files: "-- .docugraph.yaml --\nreview: none\n", steps: []step{
		agent("mark_in_progress", `{"story_id":"US-01"}`),
		reporting("US-01", "AC-1", "pass"),
		agent("mark_done", `{"story_id":"US-01"}`).gives(`{"status":"DONE"}`),
	}}}
}
