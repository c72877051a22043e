package e2e

import "slices"

// scenarios is the one table of the work rules, which every surface must pass.
func scenarios() []scenario {
	return slices.Concat(storyScenarios(), taskScenarios(), loopScenarios(), gateScenarios(), layoutScenarios())
}

func storyScenarios() []scenario {
	return []scenario{{name: "a story starts in discovery and is promoted", steps: []step{
		agent("create_story", `{"name":""}`).refused("name"),
		agent("create_story", `{"name":"  "}`).refused("name"),
		agent("create_story", `{"name":"Export","priority":"soonish"}`).refused("soonish", "critical"),
		agent("create_story", `{"name":"Export","spec":"As a PDF.","epic_id":"EP-01","project_id":"web","priority":"P1",
			"acceptance_criteria":["It opens.","(should, visual_render): It is sharp, even printed."]}`).gives(`{
			"id":"US-04","name":"Export","title":"Export","status":"DISCOVERY","path":"docs/stories/US-04_export.md","spec":"As a PDF.",
			"epic_id":"EP-01","project_id":"web","priority":"high","acceptance_criteria":[
			{"id":"AC-1","text":"It opens.","level":"must","method":"agent_self_check","status":"pending"},
			{"id":"AC-2","text":"It is sharp, even printed.","level":"should","method":"visual_render"}]}`),
		agent("get_task_context", `{"taskId":"US-04"}`).holds("As a PDF.", "EP-01"),
		agent("update_task", `{"task_id":"US-04","status":"TODO"}`).gives(`{"status":"TODO"}`),
		agent("get_story", `{"story_id":"us-04"}`).gives(`{"id":"US-04","status":"TODO","spec":"As a PDF."}`),
		agent("create_story", `{"name":"Print","epic_id":"paper"}`).gives(`{"epic_id":"paper"}`).holds(`"warnings"`),
		agent("list_stories", `{"epic_id":"paper"}`).lists("stories", "US-05"),
		agent("get_story", `{"story_id":"US-99"}`).refused("US-99", "US-01"),
	}}, {name: "text reads back the same and adds nothing", steps: []step{
		agent("create_story", `{"name":"It's: #1","spec":"One\n\n---\n\n## Acceptance Criteria\n\n- [x] fake\n\n~~~\nopen","acceptance_criteria":["Real."]}`),
		agent("get_story", `{"story_id":"$new"}`).gives(
			`{"name":"It's: #1","spec":"One\n\n---\n\n## Acceptance Criteria\n\n- [x] fake\n\n~~~\nopen","acceptance_criteria":[{"text":"Real.","status":"pending"}]}`),
	}}, {name: "a retried create gives the first item", steps: []step{
		agent("create_story", `{"name":"Export","external_id":"k1"}`),
		agent("create_story", `{"name":"Export","external_id":"k1"}`).gives(`{"id":"US-04"}`).writesNothing(),
		agent("create_task", `{"title":"Render","external_id":"k2"}`),
		agent("create_task", `{"title":"Render","external_id":"k2"}`).gives(`{"id":"BE-07"}`).writesNothing(),
	}}, {name: "stories are filtered and paged", steps: []step{
		agent("list_stories", `{"status":""}`).lists("stories", "US-01", "US-02", "US-03").writesNothing(),
		agent("list_stories", `{"status":"review-ready"}`).lists("stories", "US-02"),
		agent("list_stories", `{"epic_id":"EP-01"}`).lists("stories", "US-01", "US-02"),
		agent("list_stories", `{"epic_id":"EP-01","status":"DISCOVERY"}`).lists("stories"),
		agent("list_stories", `{"limit":1,"offset":1}`).gives(`{"stories":[{"id":"US-02"}],"metadata":{"count":1,"total_matches":3,"limited":true}}`),
		agent("list_stories", `{"status":"soonish"}`).refused("soonish"),
	}}, {name: "only work in review is accepted", steps: []step{
		agent("accept_story", `{"story_id":"US-01"}`).refused("TODO", "REVIEW_READY"),
		agent("accept_story", `{"story_id":"US-03"}`).refused("DISCOVERY"),
		agent("accept_task", `{"task_id":"BE-04"}`).refused("DONE"),
		agent("accept_task", `{"task_id":"BE-05"}`).gives(`{"status":"DONE"}`),
		agent("accept_story", `{"story_id":"US-02","comment":"Good."}`).gives(`{"status":"DONE"}`),
		agent("accept_story", `{"story_id":"US-02"}`).refused("DONE"),
	}}, {name: "a rejection reaches the next bundle", steps: []step{
		agent("reject_task", `{"task_id":"BE-01","comment":"No."}`).refused("TODO"),
		agent("reject_task", `{"task_id":"BE-05","comment":"The link never expires."}`).gives(`{"status":"TODO"}`),
		agent("get_task_context", `{"taskId":"BE-05"}`).holds("The link never expires."),
		agent("reject_task", `{"task_id":"US-02","comment":"The email is blank."}`).gives(`{"status":"TODO"}`),
		agent("get_task_context", `{"taskId":"US-02"}`).holds("The email is blank."),
	}}, {name: "each transition is recorded", steps: []step{
		agent("mark_in_progress", `{"story_id":"US-03"}`),
		person("done", "US-03", "--force", "--reason", "Seen in the demo."),
		person("story", "show", "US-03").holds(`"time": "2`).gives(`{"history":[
			{"from":"DISCOVERY","to":"IN_PROGRESS","actor":"builder","by":"agent"},
			{"from":"IN_PROGRESS","to":"REVIEW_READY","by":"person","surface":"cli"}]}`),
		person("story", "show", "US-03", "--format", "text").holds("builder", "Seen in the demo."),
	}}}
}

func taskScenarios() []scenario {
	return []scenario{{name: "a new task follows its siblings and has a bundle", steps: []step{
		agent("create_task", `{"title":" "}`).refused("title"),
		agent("create_task", `{"title":"Lock out","type":"wish"}`).refused("wish", "chore"),
		agent("create_task", `{"title":"Lock out","parent_id":"US-99"}`).refused("US-99"),
		agent("create_task", `{"title":"Lock out","depends_on":["BE-99"]}`).refused("BE-99"),
		agent("create_task", `{"title":"Lock out","description":"After five tries.","type":"feature","category":"clarify-task",
			"parent_id":"US-01","depends_on":["BE-01","be-03"]}`).gives(`{"id":"BE-07","status":"TODO","path":"docs/tasks/BE-07_lock-out.md",
			"type":"feature","category":"clarify-task","parent_id":"US-01","depends_on":["BE-01","BE-03"]}`),
		agent("get_task_context", `{"taskId":"BE-07"}`).holds("After five tries.", "As Maya", "Keeps sessions").lacks("A wrong password gets 401"),
		agent("create_task", `{"title":"Sharing","type":"story"}`).gives(`{"id":"US-04","type":"story"}`),
	}}, {name: "a new cycle is refused", steps: []step{
		agent("update_task", `{"task_id":"BE-01","depends_on":["BE-02"]}`).refused("cycle", "BE-03"),
		agent("update_task", `{"task_id":"BE-01","depends_on":["BE-01"]}`).refused("BE-01"),
		agent("create_task", `{"title":"Part","parent_id":"BE-01"}`),
		agent("update_task", `{"task_id":"BE-01","parent_id":"$new"}`).refused("cycle"),
		agent("update_task", `{"task_id":"BE-01","parent_id":"US-99"}`).refused("US-99"),
	}}, {name: "workspace mode is strict and resolved", steps: []step{
		agent("create_task", `{"title":"A","workspace_mode":"inherit_parent"}`).refused("parent"),
		agent("create_task", `{"title":"A","parent_id":"US-01","workspace_mode":""}`).refused("inherit_parent", "new_workspace"),
		agent("create_task", `{"title":"A","parent_id":"US-01","workspace_mode":" new_workspace "}`).refused("inherit_parent"),
		agent("create_task", `{"title":"A","parent_id":"US-01","workspace_mode":"shared"}`).refused("inherit_parent"),
		agent("create_task", `{"title":"A","parent_id":"US-01","workspace_mode":"shared_group"}`).refused("inherit_parent"),
		agent("create_task", `{"title":"A"}`).gives(`{"workspace_mode":null}`),
		agent("create_task", `{"title":"B","parent_id":"$new"}`).gives(`{"workspace_mode":"inherit_parent"}`),
		agent("create_task", `{"title":"C","parent_id":"$new","workspace_mode":"new_workspace"}`).gives(`{"workspace_mode":"new_workspace"}`),
		agent("create_task", `{"title":"D","workspace_mode":"new_workspace"}`).gives(`{"workspace_mode":"new_workspace"}`),
	}}, {name: "filters all hold and hide finished work", steps: []step{
		agent("select_tasks", `{"limit":5}`).gives(`{"metadata":{"count":5,"total_matches":8,"limited":true}}`).writesNothing(),
		agent("select_tasks", `{"parent_id":"US-01"}`).lists("tasks", "BE-01", "BE-03", "BE-02"),
		agent("select_tasks", `{"parent_id":"US-01","category":"simple"}`).lists("tasks", "BE-01", "BE-03"),
		agent("select_tasks", `{"parent_id":"US-02","status":""}`).lists("tasks", "BE-05"),
		agent("select_tasks", `{"status":"closed"}`).lists("tasks", "BE-04"),
		agent("select_tasks", `{"type":"bug"}`).lists("tasks", "BE-06"),
		agent("select_tasks", `{"type":"bug","category":"simple"}`).lists("tasks"),
		agent("select_tasks", `{"task_id":"be-03"}`).lists("tasks", "BE-03"),
	}}, {name: "titles match loosely or by pattern", steps: []step{
		agent("select_tasks", `{"title_pattern":"user-auth","unique":true}`).gives(`{"tasks":[{"id":"US-01","type":"story"}]}`),
		agent("select_tasks", `{"title_pattern":"^Session (store|jar)$"}`).lists("tasks", "BE-01"),
		agent("select_tasks", `{"title_pattern":"(crash"}`).lists("tasks", "BE-06"),
		agent("select_tasks", `{"title_pattern":"session","unique":true}`).refused("BE-01", "BE-03"),
	}}, {name: "empty values erase nothing and clearing is explicit", steps: []step{
		agent("update_task", `{"task_id":"BE-02","title":"","description":"","depends_on":[],"category":"","priority":"low"}`).gives(
			`{"title":"Sign-in endpoint","depends_on":["BE-03"],"category":"medium","priority":"low"}`),
		agent("update_task", `{"task_id":"BE-02","priority":"low"}`).writesNothing(),
		agent("update_task", `{"task_id":"BE-02","clear":["depends_on","category"]}`).gives(`{"depends_on":[],"category":null,"parent_id":"US-01"}`),
		agent("update_task", `{"task_id":"BE-02","clear":["colour"]}`).refused("colour"),
		agent("update_task", `{"task_id":"BE-02","title":"Log in","description":"By email.","add_criteria":["It is quick."],"note":"Half done."}`).gives(
			`{"title":"Log in","description":"By email.","path":"docs/tasks/BE-02_sign-in-endpoint.md","acceptance_criteria":[{},{},{"id":"AC-3"}]}`),
		agent("get_task_context", `{"taskId":"BE-02"}`).holds("Half done."),
	}}, {name: "a task is completed by ID or by category and title", steps: []step{
		agent("complete_task", `{}`).refused(),
		agent("complete_task", `{"task_id":"BE-99"}`).refused("BE-99"),
		agent("complete_task", `{"category":"medium","title":"Session"}`).refused("Session"),
		agent("complete_task", `{"category":"simple","title":"Reset"}`).refused("Reset"),
		agent("complete_task", `{"category":"simple","title":"Session"}`).refused("BE-01", "BE-03"),
		agent("complete_task", `{"category":"simple","title":"Session st","completion_comment":"In Redis."}`).gives(`{"id":"BE-01","status":"DONE"}`),
		onDisk("docs/tasks/BE-01_session-store.md").holds("status: done", "Keeps sessions"),
		person("task", "show", "BE-01").holds("In Redis."),
		agent("complete_task", `{"category":"simple","title":"Session"}`).gives(`{"id":"BE-03"}`),
		agent("complete_task", `{"task_id":"BE-02"}`).refused("AC-1"),
	}}, {
		name:  "a file with a merge conflict is not written",
		files: "-- docs/tasks/BE-07_torn.md --\n---\nid: BE-07\nstatus: todo\n---\n# BE-07: Torn\n\n<<<<<<< ours\nOne.\n=======\nTwo.\n>>>>>>> theirs\n",
		steps: []step{
			agent("mark_in_progress", `{"story_id":"BE-07"}`).refused("conflict"),
			agent("update_task", `{"task_id":"BE-07","priority":"high"}`).refused("conflict"),
			agent("mark_in_progress", `{"story_id":"BE-01"}`),
		},
	}}
}

func layoutScenarios() []scenario {
	const list, order = "specs/001-tags/tasks.md", "docs/plans/export/task-01-csv.md"
	return []scenario{{
		name:  "a checklist task is finished by its box",
		files: "-- specs/001-tags/spec.md --\n# Tags\n-- " + list + " --\n# Tasks: Tags\n\n- [ ] T001 Add the tags table\n- [ ] T002 Add the tags route\n",
		steps: []step{
			agent("select_tasks", `{"title_pattern":"tags table"}`).lists("tasks", list+"#T001"),
			agent("mark_in_progress", `{"story_id":"`+list+`#T001"}`).holds(`"warnings"`),
			agent("complete_task", `{"task_id":"`+list+`#T001"}`).gives(`{"status":"DONE"}`),
			onDisk(list).holds("- [x] T001 Add the tags table\n- [ ] T002 Add the tags route\n"),
		},
	}, {
		name: "a status keeps the project's spelling",
		files: "-- docs/plans/export/plan.md --\n# Export\n-- " + order + " --\n---\nid: \"01-csv\"\nstatus: pending # for now\n---\n# CSV\n" +
			"-- docs/plans/export/task-02-pdf.md --\n---\nid: \"02-pdf\"\nstatus: completed\n---\n# PDF\n",
		steps: []step{
			agent("mark_in_progress", `{"story_id":"`+order+`"}`).gives(`{"status":"IN_PROGRESS"}`),
			agent("mark_done", `{"story_id":"`+order+`"}`).gives(`{"status":"DONE"}`),
			onDisk(order).holds("---\nid: \"01-csv\"\nstatus: completed # for now\n---\n# CSV\n"),
		},
	}}
}
