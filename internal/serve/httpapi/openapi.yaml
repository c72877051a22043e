# Generated from the table of operations. docs/contributing.md says how to update it.
openapi: 3.0.3
info:
  title: docugraph
  version: "1"
  description: |
    Task context, and the work loop of stories and tasks, for one project.

    An ID is any target that docugraph accepts; in a path it is percent-encoded, so
    specs/a/tasks.md#T1 is specs%2Fa%2Ftasks.md%23T1. In a request, an empty string, zero, an
    empty list and null all mean "omitted", and erase nothing. Names match in any case style, such as
    task_id for taskId; an unknown one is an error. Responses may gain fields.
security:
  - token: []
  - {} # a server with no token, which listens on loopback alone
paths:
  /api/v1/mcp/task-context:
    post:
      operationId: getTaskContext
      tags: [context]
      summary: 'Call this before building a task. Returns it with the exact text of the specs, operations and tables that it needs, the source files to change, and a map of other sections: open those you want with one get_node call.'
      description: Needs the role read. In MCP this is get_task_context.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                taskId: {type: string, description: 'An ID such as BE-01, a path, path#T025, a folder or a change''s name.'}
                also: {type: array, description: More targets., items: {type: string}}
                maxDepth: {type: integer, description: 'The most steps to follow from the target, at least 1. Default 5.', minimum: 0}
                maxTokens: {type: integer, description: 'The budget, at 4 bytes a token. Default 9000.', minimum: 0}
                full: {type: boolean, description: 'Include everything upstream as text, up to the budget.'}
                exclude: {type: array, description: Nodes whose text you already have., items: {type: string}}
              required: [taskId]
              additionalProperties: false
      responses:
        '200': {description: 'Markdown, or JSON where Accept asks for it', content: {text/markdown: {schema: {type: string}}, application/json: {schema: {$ref: '#/components/schemas/Bundle'}}}}
        '404': {$ref: '#/components/responses/Failure'}
        default: {$ref: '#/components/responses/Failure'}
  /api/v1/mcp/find-context:
    post:
      operationId: findContext
      tags: [context]
      summary: 'Like get_task_context, for work that has no ID: from a sentence, or from source files to the specs and rules that bind them.'
      description: Needs the role read. In MCP this is find_context.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                query: {type: string, description: A sentence that says what you are to do.}
                paths: {type: array, description: Source files that you will change., items: {type: string}}
                maxTokens: {type: integer, description: Default 9000., minimum: 0}
              additionalProperties: false
      responses:
        '200': {description: 'Markdown, or JSON where Accept asks for it', content: {text/markdown: {schema: {type: string}}, application/json: {schema: {$ref: '#/components/schemas/Bundle'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /api/v1/nodes/{id}:
    get:
      operationId: getNode
      tags: [context]
      summary: Return the exact text of nodes, such as entries of a bundle's map.
      description: Needs the role read. In MCP this is get_node.
      parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
      - {name: ids, in: query, required: false, schema: {type: array, description: Several of those., items: {type: string}}}
      - {name: maxTokens, in: query, required: false, schema: {type: integer, description: 'The budget, at 4 bytes a token. Default 9000.', minimum: 0}}
      responses:
        '200': {description: 'Markdown, or JSON where Accept asks for it', content: {text/markdown: {schema: {type: string}}, application/json: {schema: {$ref: '#/components/schemas/Bundle'}}}}
        '404': {$ref: '#/components/responses/Failure'}
        default: {$ref: '#/components/responses/Failure'}
  /api/v1/nodes/{id}/impact:
    get:
      operationId: getImpact
      tags: [context]
      summary: List what depends on a node, work first. Call it before changing a spec, operation or table.
      description: Needs the role read. In MCP this is get_impact.
      parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
      - {name: limit, in: query, required: false, schema: {type: integer, description: The most dependents to list. Default all., minimum: 0}}
      responses:
        '200': {description: The result, content: {application/json: {schema: {$ref: '#/components/schemas/Impact'}}}}
        '404': {$ref: '#/components/responses/Failure'}
        default: {$ref: '#/components/responses/Failure'}
  /api/v1/search:
    get:
      operationId: search
      tags: [context]
      summary: Find nodes by their words, best first.
      description: Needs the role read. In MCP this is search.
      parameters:
      - {name: query, in: query, required: true, schema: {type: string}}
      - {name: kind, in: query, required: false, schema: {type: string, enum: [task, story, epic, spec, plan, decision, requirement, criterion, operation, tool, schema, table, section, document, index]}}
      - {name: limit, in: query, required: false, schema: {type: integer, description: 'The most results, up to 100. Default 10.', minimum: 0}}
      responses:
        '200': {description: The result, content: {application/json: {schema: {$ref: '#/components/schemas/Hits'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /api/v1/findings:
    get:
      operationId: validate
      tags: [context]
      summary: Check the documents for unknown references, broken links, duplicate IDs and cycles. Call it after editing them.
      description: Needs the role read. In MCP this is validate.
      parameters:
      - {name: path, in: query, required: false, schema: {type: string, description: Report on this file or folder alone.}}
      - {name: limit, in: query, required: false, schema: {type: integer, description: The most findings to list; the most severe are chosen. Default all., minimum: 0}}
      responses:
        '200': {description: The result, content: {application/json: {schema: {$ref: '#/components/schemas/Findings'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /api/v1/status:
    get:
      operationId: getStatus
      tags: [status]
      summary: 'Where the work stands: counts, what is ready, in progress, blocked or in review, and who has claimed what.'
      description: Needs the role read. In MCP this is get_status.
      responses:
        '200': {description: The result, content: {application/json: {schema: {$ref: '#/components/schemas/Status'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /api/v1/context:
    get:
      operationId: getContext
      tags: [context]
      summary: The personas, related stories, data model and decisions around a story, or of the project. Call it before writing a spec.
      description: Needs the role read. In MCP this is get_context.
      parameters:
      - {name: story_id, in: query, required: false, schema: {type: string}}
      responses:
        '200': {description: The result, content: {application/json: {schema: {$ref: '#/components/schemas/WorkContext'}}}}
        '404': {$ref: '#/components/responses/Failure'}
        default: {$ref: '#/components/responses/Failure'}
  /api/v1/stories/{id}:
    get:
      operationId: getStory
      tags: [stories]
      summary: 'One story: its spec, criteria with their results, tasks, blockers and history.'
      description: Needs the role read. In MCP this is get_story.
      parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        '200': {description: The result, content: {application/json: {schema: {$ref: '#/components/schemas/Item'}}}}
        '404': {$ref: '#/components/responses/Failure'}
        default: {$ref: '#/components/responses/Failure'}
    patch:
      operationId: updateStory
      tags: [stories]
      summary: Change a task or a story. Empty values change nothing; use clear.
      description: Needs the role work. In MCP this is update_task.
      parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                title: {type: string}
                description: {type: string}
                status: {type: string, description: 'DISCOVERY, TODO, IN_PROGRESS or BLOCKED. To finish, mark it done.'}
                priority: {type: string}
                category: {type: string}
                parent_id: {type: string}
                depends_on: {type: array, description: Replaces the work that it depends on., items: {type: string}}
                remove_depends_on: {type: array, description: 'Dependencies to take out, also on a story or spec.', items: {type: string}}
                add_criteria: {type: array, description: 'Criteria to add, written as in a new story.', items: {type: string}}
                note: {type: string, description: For whoever takes over; it shows in their bundle.}
                clear: {type: array, description: 'Fields to empty: description, priority, category, parent_id, depends_on.', items: {type: string}}
                revision: {type: string, description: 'The item''s, as you read it. The update is refused if it has changed since.'}
              additionalProperties: false
      responses:
        '200': {description: The result, content: {application/json: {schema: {$ref: '#/components/schemas/ChangedItem'}}}}
        '404': {$ref: '#/components/responses/Failure'}
        '409': {$ref: '#/components/responses/Failure'}
        default: {$ref: '#/components/responses/Failure'}
  /api/v1/tasks/{id}:
    get:
      operationId: getTask
      tags: [tasks]
      summary: 'One task: its description, criteria with their results, subtasks, blockers and history.'
      description: Needs the role read.
      parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        '200': {description: The result, content: {application/json: {schema: {$ref: '#/components/schemas/Item'}}}}
        '404': {$ref: '#/components/responses/Failure'}
        default: {$ref: '#/components/responses/Failure'}
    patch:
      operationId: updateTask
      tags: [tasks]
      summary: Change a task or a story. Empty values change nothing; use clear.
      description: Needs the role work. In MCP this is update_task.
      parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                title: {type: string}
                description: {type: string}
                status: {type: string, description: 'DISCOVERY, TODO, IN_PROGRESS or BLOCKED. To finish, mark it done.'}
                priority: {type: string}
                category: {type: string}
                parent_id: {type: string}
                depends_on: {type: array, description: Replaces the work that it depends on., items: {type: string}}
                remove_depends_on: {type: array, description: 'Dependencies to take out, also on a story or spec.', items: {type: string}}
                add_criteria: {type: array, description: 'Criteria to add, written as in a new story.', items: {type: string}}
                note: {type: string, description: For whoever takes over; it shows in their bundle.}
                clear: {type: array, description: 'Fields to empty: description, priority, category, parent_id, depends_on.', items: {type: string}}
                revision: {type: string, description: 'The item''s, as you read it. The update is refused if it has changed since.'}
              additionalProperties: false
      responses:
        '200': {description: The result, content: {application/json: {schema: {$ref: '#/components/schemas/ChangedItem'}}}}
        '404': {$ref: '#/components/responses/Failure'}
        '409': {$ref: '#/components/responses/Failure'}
        default: {$ref: '#/components/responses/Failure'}
  /api/v1/stories:
    get:
      operationId: listStories
      tags: [stories]
      summary: List stories as summaries.
      description: Needs the role read. In MCP this is list_stories.
      parameters:
      - {name: status, in: query, required: false, schema: {type: string, description: 'DISCOVERY, TODO, IN_PROGRESS, BLOCKED, REVIEW_READY, DONE or CANCELLED.'}}
      - {name: epic_id, in: query, required: false, schema: {type: string}}
      - {name: limit, in: query, required: false, schema: {type: integer, description: Default 50., minimum: 0}}
      - {name: offset, in: query, required: false, schema: {type: integer, minimum: 0}}
      responses:
        '200': {description: The result, content: {application/json: {schema: {$ref: '#/components/schemas/Stories'}}}}
        default: {$ref: '#/components/responses/Failure'}
    post:
      operationId: createStory
      tags: [stories]
      summary: Write a new story, in DISCOVERY. update_task promotes it to TODO.
      description: Needs the role work. In MCP this is create_story.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                name: {type: string}
                spec: {type: string, description: 'What the story is, in Markdown.'}
                acceptance_criteria: {type: array, description: 'Each may start with its level (must, should) and method (executable, agent_self_check, visual_render, founder_confirm): "(must, executable: `go test ./auth`): A wrong password gets 401."', items: {type: string}}
                epic_id: {type: string}
                project_id: {type: string}
                priority: {type: string, description: 'critical, high, normal (default) or low.'}
                external_id: {type: string, description: Your own key. A retry with it returns the first item.}
              required: [name]
              additionalProperties: false
      responses:
        '201': {description: The new item, content: {application/json: {schema: {$ref: '#/components/schemas/ChangedItem'}}}}
        '200': {description: The item that an earlier request with this external_id made, content: {application/json: {schema: {$ref: '#/components/schemas/ChangedItem'}}}}
        '409': {$ref: '#/components/responses/Failure'}
        default: {$ref: '#/components/responses/Failure'}
  /api/v1/tasks:
    get:
      operationId: selectTasks
      tags: [tasks]
      summary: 'Find tasks and stories; every filter must match. With ready: true, what to work on next, best first.'
      description: Needs the role read. In MCP this is select_tasks.
      parameters:
      - {name: task_id, in: query, required: false, schema: {type: string}}
      - {name: category, in: query, required: false, schema: {type: string}}
      - {name: parent_id, in: query, required: false, schema: {type: string, description: 'The children of this item or plan, in dependency order, or the work in this folder.'}}
      - {name: title_pattern, in: query, required: false, schema: {type: string, description: 'A regular expression, or words of the title.'}}
      - {name: type, in: query, required: false, schema: {type: string, description: 'task, bug, feature, chore or story.'}}
      - {name: status, in: query, required: false, schema: {type: string, description: 'A status, or any. Without it, finished work is hidden.'}}
      - {name: ready, in: query, required: false, schema: {type: boolean, description: Only unclaimed TODO items whose dependencies are done.}}
      - {name: limit, in: query, required: false, schema: {type: integer, description: Default 5., minimum: 0}}
      - {name: offset, in: query, required: false, schema: {type: integer, minimum: 0}}
      - {name: unique, in: query, required: false, schema: {type: boolean, description: Fail if more than one matches.}}
      responses:
        '200': {description: The result, content: {application/json: {schema: {$ref: '#/components/schemas/Tasks'}}}}
        default: {$ref: '#/components/responses/Failure'}
    post:
      operationId: createTask
      tags: [tasks]
      summary: Write a new task, in TODO.
      description: Needs the role work. In MCP this is create_task.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                title: {type: string}
                description: {type: string, description: 'What to do, in Markdown. Cite `operationId: x` or `table: y` to bring it into the bundle.'}
                category: {type: string, description: 'simple, medium, large, clarify-task, or the project''s own.'}
                type: {type: string, description: 'task (default), bug, feature, chore or story.'}
                parent_id: {type: string, description: 'The story, task or plan that it is part of.'}
                depends_on: {type: array, items: {type: string}}
                acceptance_criteria: {type: array, description: 'Each may start with its level and method, as in a story: "(should, visual_render): …"', items: {type: string}}
                priority: {type: string, description: 'critical, high, normal (default) or low.'}
                workspace_mode: {type: string, description: 'inherit_parent works where the parent does, and needs a parent; new_workspace gets its own branch and worktree. If omitted, a subtask inherits and a top-level task stays unspecified.', enum: [inherit_parent, new_workspace]}
                external_id: {type: string, description: Your own key. A retry with it returns the first item.}
              required: [title]
              additionalProperties: false
      responses:
        '201': {description: The new item, content: {application/json: {schema: {$ref: '#/components/schemas/ChangedItem'}}}}
        '200': {description: The item that an earlier request with this external_id made, content: {application/json: {schema: {$ref: '#/components/schemas/ChangedItem'}}}}
        '409': {$ref: '#/components/responses/Failure'}
        default: {$ref: '#/components/responses/Failure'}
  /api/v1/blockers:
    get:
      operationId: listBlockers
      tags: [blockers]
      summary: List the open blockers of every worktree.
      description: Needs the role read.
      parameters:
      - {name: all, in: query, required: false, schema: {type: boolean, description: List the answered ones too.}}
      responses:
        '200': {description: The result, content: {application/json: {schema: {$ref: '#/components/schemas/Blockers'}}}}
        default: {$ref: '#/components/responses/Failure'}
  /api/v1/decisions:
    get:
      operationId: listDecisions
      tags: [decisions]
      summary: List the decisions.
      description: Needs the role read.
      responses:
        '200': {description: The result, content: {application/json: {schema: {$ref: '#/components/schemas/Decisions'}}}}
        default: {$ref: '#/components/responses/Failure'}
    post:
      operationId: logDecision
      tags: [decisions]
      summary: Record a decision. It joins the bundles of what it affects.
      description: Needs the role work. In MCP this is log_decision.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                title: {type: string}
                reasoning: {type: string}
                category: {type: string, enum: [architecture, product, technical, trade-off]}
                affects: {type: array, description: 'IDs of stories, tasks or specs.', items: {type: string}}
              required: [title, reasoning, category]
              additionalProperties: false
      responses:
        '201': {description: What was created, content: {application/json: {schema: {$ref: '#/components/schemas/ChangedDecision'}}}}
        '409': {$ref: '#/components/responses/Failure'}
        default: {$ref: '#/components/responses/Failure'}
  /api/v1/stories/{id}/start:
    post:
      operationId: startStory
      tags: [stories]
      summary: Claim and start an item. If the result has a workspace, work there and pass it as root.
      description: Needs the role work. In MCP this is mark_in_progress.
      parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        '200': {description: The result, content: {application/json: {schema: {$ref: '#/components/schemas/ChangedItem'}}}}
        '404': {$ref: '#/components/responses/Failure'}
        '409': {$ref: '#/components/responses/Failure'}
        default: {$ref: '#/components/responses/Failure'}
  /api/v1/tasks/{id}/start:
    post:
      operationId: startTask
      tags: [tasks]
      summary: Claim and start an item. If the result has a workspace, work there and pass it as root.
      description: Needs the role work. In MCP this is mark_in_progress.
      parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        '200': {description: The result, content: {application/json: {schema: {$ref: '#/components/schemas/ChangedItem'}}}}
        '404': {$ref: '#/components/responses/Failure'}
        '409': {$ref: '#/components/responses/Failure'}
        default: {$ref: '#/components/responses/Failure'}
  /api/v1/stories/{id}/results:
    post:
      operationId: reportStoryCriteria
      tags: [stories]
      summary: Record what you verified, with evidence. Only a person can pass founder_confirm.
      description: Needs the role work. In MCP this is report_criteria.
      parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                results: {type: array, items: {type: object, properties: {criterion_id: {type: string}, status: {type: string, enum: [pass, fail, blocked]}, detail: {type: string, description: What you ran and saw. Needed to pass an executable criterion.}}, required: [criterion_id, status], additionalProperties: false}}
                revision: {type: string}
              required: [results]
              additionalProperties: false
      responses:
        '200': {description: The result, content: {application/json: {schema: {$ref: '#/components/schemas/ChangedItem'}}}}
        '404': {$ref: '#/components/responses/Failure'}
        '409': {$ref: '#/components/responses/Failure'}
        default: {$ref: '#/components/responses/Failure'}
  /api/v1/tasks/{id}/results:
    post:
      operationId: reportTaskCriteria
      tags: [tasks]
      summary: Record what you verified, with evidence. Only a person can pass founder_confirm.
      description: Needs the role work. In MCP this is report_criteria.
      parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                results: {type: array, items: {type: object, properties: {criterion_id: {type: string}, status: {type: string, enum: [pass, fail, blocked]}, detail: {type: string, description: What you ran and saw. Needed to pass an executable criterion.}}, required: [criterion_id, status], additionalProperties: false}}
                revision: {type: string}
              required: [results]
              additionalProperties: false
      responses:
        '200': {description: The result, content: {application/json: {schema: {$ref: '#/components/schemas/ChangedItem'}}}}
        '404': {$ref: '#/components/responses/Failure'}
        '409': {$ref: '#/components/responses/Failure'}
        default: {$ref: '#/components/responses/Failure'}
  /api/v1/stories/{id}/done:
    post:
      operationId: finishStory
      tags: [stories]
      summary: Finish an item, or send it to review. Refused, with the blocking list, until every must criterion has passed.
      description: Needs the role work. In MCP this is mark_done.
      parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                force: {type: boolean, description: 'Override unproven criteria. It needs a reason, and is recorded.'}
                reason: {type: string}
                comment: {type: string}
              additionalProperties: false
      responses:
        '200': {description: The result, content: {application/json: {schema: {$ref: '#/components/schemas/ChangedItem'}}}}
        '404': {$ref: '#/components/responses/Failure'}
        '409': {$ref: '#/components/responses/Failure'}
        default: {$ref: '#/components/responses/Failure'}
  /api/v1/tasks/{id}/done:
    post:
      operationId: finishTask
      tags: [tasks]
      summary: Finish an item, or send it to review. Refused, with the blocking list, until every must criterion has passed.
      description: Needs the role work. In MCP this is mark_done.
      parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                force: {type: boolean, description: 'Override unproven criteria. It needs a reason, and is recorded.'}
                reason: {type: string}
                comment: {type: string}
              additionalProperties: false
      responses:
        '200': {description: The result, content: {application/json: {schema: {$ref: '#/components/schemas/ChangedItem'}}}}
        '404': {$ref: '#/components/responses/Failure'}
        '409': {$ref: '#/components/responses/Failure'}
        default: {$ref: '#/components/responses/Failure'}
  /api/v1/tasks/complete:
    post:
      operationId: completeTask
      tags: [tasks]
      summary: Finish a task, by task_id or by category and title. Criteria must pass, as for mark_done.
      description: Needs the role work. In MCP this is complete_task.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                task_id: {type: string}
                category: {type: string}
                title: {type: string, description: The start of its title.}
                completion_comment: {type: string}
              additionalProperties: false
      responses:
        '200': {description: The result, content: {application/json: {schema: {$ref: '#/components/schemas/ChangedItem'}}}}
        '404': {$ref: '#/components/responses/Failure'}
        '409': {$ref: '#/components/responses/Failure'}
        default: {$ref: '#/components/responses/Failure'}
  /api/v1/stories/{id}/blockers:
    post:
      operationId: raiseStoryBlocker
      tags: [stories]
      summary: Block an item until a person answers. Use it instead of guessing, then take other work.
      description: Needs the role work. In MCP this is raise_blocker.
      parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                summary: {type: string}
                attempting: {type: string, description: What you were doing.}
                failing: {type: string, description: What went wrong.}
                decision_needed: {type: string, description: The question for a person.}
              required: [summary, decision_needed]
              additionalProperties: false
      responses:
        '201': {description: What was created, content: {application/json: {schema: {$ref: '#/components/schemas/ChangedBlocker'}}}}
        '404': {$ref: '#/components/responses/Failure'}
        '409': {$ref: '#/components/responses/Failure'}
        default: {$ref: '#/components/responses/Failure'}
  /api/v1/tasks/{id}/blockers:
    post:
      operationId: raiseTaskBlocker
      tags: [tasks]
      summary: Block an item until a person answers. Use it instead of guessing, then take other work.
      description: Needs the role work. In MCP this is raise_blocker.
      parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                summary: {type: string}
                attempting: {type: string, description: What you were doing.}
                failing: {type: string, description: What went wrong.}
                decision_needed: {type: string, description: The question for a person.}
              required: [summary, decision_needed]
              additionalProperties: false
      responses:
        '201': {description: What was created, content: {application/json: {schema: {$ref: '#/components/schemas/ChangedBlocker'}}}}
        '404': {$ref: '#/components/responses/Failure'}
        '409': {$ref: '#/components/responses/Failure'}
        default: {$ref: '#/components/responses/Failure'}
  /api/v1/stories/{id}/accept:
    post:
      operationId: acceptStory
      tags: [stories]
      summary: Move a story from REVIEW_READY to DONE. Only when the user says so.
      description: Needs the role review. In MCP this is accept_story.
      parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                comment: {type: string}
                revision: {type: string}
              additionalProperties: false
      responses:
        '200': {description: The result, content: {application/json: {schema: {$ref: '#/components/schemas/ChangedItem'}}}}
        '404': {$ref: '#/components/responses/Failure'}
        '409': {$ref: '#/components/responses/Failure'}
        default: {$ref: '#/components/responses/Failure'}
  /api/v1/tasks/{id}/accept:
    post:
      operationId: acceptTask
      tags: [tasks]
      summary: Move a task from REVIEW_READY to DONE. Only when the user says so.
      description: Needs the role review. In MCP this is accept_task.
      parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                comment: {type: string}
                revision: {type: string}
              additionalProperties: false
      responses:
        '200': {description: The result, content: {application/json: {schema: {$ref: '#/components/schemas/ChangedItem'}}}}
        '404': {$ref: '#/components/responses/Failure'}
        '409': {$ref: '#/components/responses/Failure'}
        default: {$ref: '#/components/responses/Failure'}
  /api/v1/stories/{id}/reject:
    post:
      operationId: rejectStory
      tags: [stories]
      summary: Send a task or story from REVIEW_READY back to TODO. Its next bundle shows the comment.
      description: Needs the role review. In MCP this is reject_task.
      parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                comment: {type: string}
                revision: {type: string}
              additionalProperties: false
      responses:
        '200': {description: The result, content: {application/json: {schema: {$ref: '#/components/schemas/ChangedItem'}}}}
        '404': {$ref: '#/components/responses/Failure'}
        '409': {$ref: '#/components/responses/Failure'}
        default: {$ref: '#/components/responses/Failure'}
  /api/v1/tasks/{id}/reject:
    post:
      operationId: rejectTask
      tags: [tasks]
      summary: Send a task or story from REVIEW_READY back to TODO. Its next bundle shows the comment.
      description: Needs the role review. In MCP this is reject_task.
      parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                comment: {type: string}
                revision: {type: string}
              additionalProperties: false
      responses:
        '200': {description: The result, content: {application/json: {schema: {$ref: '#/components/schemas/ChangedItem'}}}}
        '404': {$ref: '#/components/responses/Failure'}
        '409': {$ref: '#/components/responses/Failure'}
        default: {$ref: '#/components/responses/Failure'}
  /api/v1/stories/{id}/cancel:
    post:
      operationId: cancelStory
      tags: [stories]
      summary: Stop a task or story and its subtasks, for every agent, until a person resumes it.
      description: Needs the role review. In MCP this is cancel_task.
      parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                comment: {type: string}
                revision: {type: string}
              additionalProperties: false
      responses:
        '200': {description: The result, content: {application/json: {schema: {$ref: '#/components/schemas/ChangedItem'}}}}
        '404': {$ref: '#/components/responses/Failure'}
        '409': {$ref: '#/components/responses/Failure'}
        default: {$ref: '#/components/responses/Failure'}
  /api/v1/tasks/{id}/cancel:
    post:
      operationId: cancelTask
      tags: [tasks]
      summary: Stop a task or story and its subtasks, for every agent, until a person resumes it.
      description: Needs the role review. In MCP this is cancel_task.
      parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                comment: {type: string}
                revision: {type: string}
              additionalProperties: false
      responses:
        '200': {description: The result, content: {application/json: {schema: {$ref: '#/components/schemas/ChangedItem'}}}}
        '404': {$ref: '#/components/responses/Failure'}
        '409': {$ref: '#/components/responses/Failure'}
        default: {$ref: '#/components/responses/Failure'}
  /api/v1/stories/{id}/resume:
    post:
      operationId: resumeStory
      tags: [stories]
      summary: Undo a cancellation.
      description: Needs the role review.
      parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                comment: {type: string}
                revision: {type: string}
              additionalProperties: false
      responses:
        '200': {description: The result, content: {application/json: {schema: {$ref: '#/components/schemas/ChangedItem'}}}}
        '404': {$ref: '#/components/responses/Failure'}
        '409': {$ref: '#/components/responses/Failure'}
        default: {$ref: '#/components/responses/Failure'}
  /api/v1/tasks/{id}/resume:
    post:
      operationId: resumeTask
      tags: [tasks]
      summary: Undo a cancellation.
      description: Needs the role review.
      parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                comment: {type: string}
                revision: {type: string}
              additionalProperties: false
      responses:
        '200': {description: The result, content: {application/json: {schema: {$ref: '#/components/schemas/ChangedItem'}}}}
        '404': {$ref: '#/components/responses/Failure'}
        '409': {$ref: '#/components/responses/Failure'}
        default: {$ref: '#/components/responses/Failure'}
  /api/v1/blockers/{id}/answer:
    post:
      operationId: answerBlocker
      tags: [blockers]
      summary: Pass on a person's answer to a blocker, named by its own ID or by its item's.
      description: Needs the role review.
      parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                answer: {type: string, description: 'The person''s words, which the agent reads in its next bundle.'}
              required: [answer]
              additionalProperties: false
      responses:
        '200': {description: The result, content: {application/json: {schema: {$ref: '#/components/schemas/ChangedBlocker'}}}}
        '404': {$ref: '#/components/responses/Failure'}
        '409': {$ref: '#/components/responses/Failure'}
        default: {$ref: '#/components/responses/Failure'}
  /healthz:
    get:
      operationId: getHealth
      tags: [server]
      summary: Say that the server runs.
      security: []
      responses:
        '200': {description: It does, content: {application/json: {schema: {$ref: '#/components/schemas/Health'}}}}
        default: {$ref: '#/components/responses/Failure'}
components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
  responses:
    Failure: {description: '400 invalid or ambiguous, 401 no valid token, 403 not allowed, 404 unknown ID, 409 refused by a rule, 413 too large, 503 the project cannot be read', content: {application/json: {schema: {$ref: '#/components/schemas/Failure'}}}}
  schemas:
    Affected:
      type: object
      required: [id, kind, title, path, line, distance, relation, via]
      properties:
        id: {type: string}
        kind: {type: string}
        title: {type: string}
        status: {type: string}
        path: {type: string}
        line: {type: integer}
        claimed_by: {type: string}
        claim_stale: {type: boolean}
        finished_on: {type: string}
        stopped_with: {type: string}
        distance: {type: integer}
        relation: {type: string}
        via: {type: string}
        cause: {type: string, description: 'Where several nodes changed, the nearest of them.'}
    Blocker:
      type: object
      required: [id, item_id, status, summary, decision_needed]
      properties:
        id: {type: string}
        item_id: {type: string}
        status: {type: string, enum: [open, answered]}
        summary: {type: string}
        attempting: {type: string}
        failing: {type: string}
        decision_needed: {type: string}
        answer: {type: string}
        raised_by: {type: string}
        raised_at: {type: string}
        path: {type: string}
    Blockers:
      type: object
      required: [blockers]
      properties:
        blockers: {type: array, items: {$ref: '#/components/schemas/Blocker'}}
    Bundle:
      type: object
      required: [target, targets, depth, max_tokens, tokens, nodes, map, code, omitted, unresolved, text]
      properties:
        target: {type: string, description: The first target; empty for a query alone.}
        targets: {type: array, items: {type: string}}
        query: {type: string}
        depth: {type: integer}
        max_tokens: {type: integer}
        tokens: {type: integer}
        nodes: {type: array, items: {$ref: '#/components/schemas/BundledNode'}}
        map: {type: array, items: {$ref: '#/components/schemas/MapEntry'}, description: 'What else may be wanted, best first.'}
        code: {type: array, items: {$ref: '#/components/schemas/CodeFile'}, description: 'The source files that the work most likely touches, best first.'}
        omitted: {type: array, items: {$ref: '#/components/schemas/Omission'}, description: 'All that was reached or wanted, and is not in the text.'}
        unresolved: {type: array, items: {$ref: '#/components/schemas/Omission'}, description: 'References that name nothing, by where they stand.'}
        text: {type: string}
    BundledNode:
      type: object
      required: [id, kind, title, path, start_line, end_line, depth, reason, bytes, trimmed]
      properties:
        id: {type: string}
        kind: {type: string}
        title: {type: string}
        path: {type: string}
        start_line: {type: integer}
        end_line: {type: integer}
        depth: {type: integer}
        reason: {type: string}
        bytes: {type: integer, description: How much of its text the bundle holds.}
        trimmed: {type: boolean, description: Parts of it are left out.}
        within: {type: string, description: The entry whose text holds this one's.}
    ChangedBlocker:
      type: object
      required: [id, item_id, status, summary, decision_needed, item_status, modified_files, root]
      properties:
        id: {type: string}
        item_id: {type: string}
        status: {type: string, enum: [open, answered]}
        summary: {type: string}
        attempting: {type: string}
        failing: {type: string}
        decision_needed: {type: string}
        answer: {type: string}
        raised_by: {type: string}
        raised_at: {type: string}
        path: {type: string}
        item_status: {type: string}
        modified_files: {type: array, items: {type: string}}
        warnings: {type: array, items: {type: string}}
        root: {type: string}
        branch: {type: string}
    ChangedDecision:
      type: object
      required: [id, title, status, path, affects, modified_files, root]
      properties:
        id: {type: string}
        title: {type: string}
        status: {type: string}
        path: {type: string}
        category: {type: string}
        affects: {type: array, items: {type: string}}
        modified_files: {type: array, items: {type: string}}
        warnings: {type: array, items: {type: string}}
        root: {type: string}
        branch: {type: string}
    ChangedItem:
      type: object
      required: [id, title, status, path, type, priority, revision, line, depends_on, waiting_on, acceptance_criteria, children, blockers, history, modified_files, root]
      properties:
        id: {type: string}
        title: {type: string}
        name: {type: string, description: 'A story''s title, again.'}
        status: {type: string, description: 'DISCOVERY, TODO, IN_PROGRESS, BLOCKED, REVIEW_READY, DONE or CANCELLED; else empty, or the word in the file.'}
        path: {type: string}
        type: {type: string}
        priority: {type: string}
        category: {type: string}
        parent_id: {type: string}
        epic_id: {type: string}
        revision: {type: string, description: Changes with the item's text and history. A write that gives it is refused once it has.}
        claimed_by: {type: string}
        claim_stale: {type: boolean}
        finished_on: {type: string}
        stopped_with: {type: string}
        spec: {type: string, description: A story's text.}
        project_id: {type: string}
        line: {type: integer}
        description: {type: string, description: A task's text.}
        external_id: {type: string}
        workspace_mode: {type: string}
        depends_on: {type: array, items: {type: string}}
        waiting_on: {type: array, items: {$ref: '#/components/schemas/Wait'}}
        withheld: {type: string, description: 'What is too uncertain to offer it: a dependency, or whose state it has.'}
        acceptance_criteria: {type: array, items: {$ref: '#/components/schemas/Criterion'}}
        children: {type: array, items: {$ref: '#/components/schemas/ItemSummary'}}
        blockers: {type: array, items: {$ref: '#/components/schemas/Blocker'}}
        forced: {type: string, description: Why it was finished although criteria were unproven.}
        history: {type: array, items: {$ref: '#/components/schemas/Event'}}
        modified_files: {type: array, items: {type: string}}
        warnings: {type: array, items: {type: string}}
        root: {type: string}
        branch: {type: string}
        existing: {type: boolean}
        workspace: {type: string, description: 'The folder to work in, when starting made a worktree.'}
        replaced_text_in: {type: string, description: 'A copy of the file as it was, when an update replaced uncommitted text.'}
    Claim:
      type: object
      required: [id, agent, since, renewed, stale, mine]
      properties:
        id: {type: string}
        agent: {type: string}
        branch: {type: string}
        worktree: {type: string}
        since: {type: string, format: date-time}
        renewed: {type: string, format: date-time}
        stale: {type: boolean, description: Anyone may take it over.}
        mine: {type: boolean}
        other_clone: {type: boolean}
    CodeFile:
      type: object
      required: [path, reason, test, missing]
      properties:
        path: {type: string}
        reason: {type: string}
        symbol: {type: string, description: One that the task names and the file defines.}
        line: {type: integer, description: 'Of that symbol, or else of a comment that cites the task.'}
        test: {type: boolean}
        missing: {type: boolean, description: 'The task names it, and it does not exist yet.'}
    Criterion:
      type: object
      required: [id, text, level, method, status]
      properties:
        id: {type: string}
        text: {type: string}
        level: {type: string, enum: [must, should]}
        method: {type: string, enum: [executable, agent_self_check, visual_render, founder_confirm]}
        command: {type: string}
        status: {type: string, enum: [pending, pass, fail, blocked]}
        evidence: {$ref: '#/components/schemas/Event'}
        changed: {type: array, items: {type: string}, description: 'What changed upstream after the pass, which then counts as unproven.'}
        not_run: {type: boolean, description: 'The pass of a command was reported or ticked, and docugraph check did not run it.'}
        source: {type: string, enum: [run, reported, ticked], description: How the result came about.}
        code_changed: {type: boolean, description: 'The code changed after the run that passed, which then counts as unproven.'}
    Decision:
      type: object
      required: [id, title, status, path, affects]
      properties:
        id: {type: string}
        title: {type: string}
        status: {type: string}
        path: {type: string}
        category: {type: string}
        affects: {type: array, items: {type: string}}
    Decisions:
      type: object
      required: [decisions]
      properties:
        decisions: {type: array, items: {$ref: '#/components/schemas/Decision'}}
    Drift:
      type: object
      required: [id, changed]
      properties:
        id: {type: string}
        status: {type: string}
        changed: {type: array, items: {type: string}}
        stale_criteria: {type: array, items: {type: string}, description: Those that passed before the change.}
        rewordings: {type: array, items: {$ref: '#/components/schemas/Rewording'}, description: 'The old and new text, where git has the old.'}
    Event:
      type: object
      required: [time, action, actor, by, surface]
      properties:
        time: {type: string, format: date-time}
        action: {type: string}
        subject: {type: string}
        from: {type: string}
        to: {type: string}
        actor: {type: string}
        by: {type: string, description: person or agent.}
        surface: {type: string}
        commit: {type: string}
        text: {type: string}
    Failure:
      type: object
      required: [error]
      properties:
        error: {$ref: '#/components/schemas/Problem'}
    Finding:
      type: object
      required: [code, severity, path, line, column, message, end_line, end_column]
      properties:
        code: {type: string}
        severity: {type: string}
        path: {type: string}
        line: {type: integer}
        column: {type: integer}
        message: {type: string}
        suggestion: {type: string}
        replacement: {type: string}
        end_line: {type: integer}
        end_column: {type: integer}
        source: {type: string}
    Findings:
      type: object
      required: [diagnostics, documents, errors, warnings, notes, fixable, passed]
      properties:
        diagnostics: {type: array, items: {$ref: '#/components/schemas/Finding'}}
        documents: {type: integer}
        errors: {type: integer}
        warnings: {type: integer}
        notes: {type: integer}
        fixable: {type: integer}
        omitted: {type: integer, description: 'Counted, but past the limit.'}
        suppressed: {type: integer}
        baselined: {type: integer}
        outdated: {type: integer, description: Entries of the baseline whose fault is gone.}
        passed: {type: boolean}
    FinishedElsewhere:
      type: object
      required: [id, branch, by, at]
      properties:
        id: {type: string}
        branch: {type: string}
        by: {type: string}
        at: {type: string, format: date-time}
    Health:
      type: object
      required: [status]
      properties:
        status: {type: string, enum: [ok]}
    HeldUp:
      type: object
      required: [id, title, reason]
      properties:
        id: {type: string}
        title: {type: string}
        reason: {type: string}
    Hit:
      type: object
      required: [id, kind, title, path, line, excerpt]
      properties:
        id: {type: string}
        kind: {type: string}
        title: {type: string}
        status: {type: string}
        path: {type: string}
        line: {type: integer}
        claimed_by: {type: string}
        claim_stale: {type: boolean}
        finished_on: {type: string}
        stopped_with: {type: string}
        excerpt: {type: string}
    Hits:
      type: object
      required: [results, total_matches]
      properties:
        results: {type: array, items: {$ref: '#/components/schemas/Hit'}}
        total_matches: {type: integer}
    Impact:
      type: object
      required: [target, affected, total, work, code, code_total]
      properties:
        target: {$ref: '#/components/schemas/Node'}
        affected: {type: array, items: {$ref: '#/components/schemas/Affected'}}
        total: {type: integer}
        work: {type: object, additionalProperties: {type: integer}, description: Work items by status.}
        code: {type: array, items: {$ref: '#/components/schemas/LinkedFile'}, description: 'The source files that cite, define or are named by any of it, the nearest first.'}
        code_total: {type: integer}
    Item:
      type: object
      required: [id, title, status, path, type, priority, revision, line, depends_on, waiting_on, acceptance_criteria, children, blockers, history]
      properties:
        id: {type: string}
        title: {type: string}
        name: {type: string, description: 'A story''s title, again.'}
        status: {type: string, description: 'DISCOVERY, TODO, IN_PROGRESS, BLOCKED, REVIEW_READY, DONE or CANCELLED; else empty, or the word in the file.'}
        path: {type: string}
        type: {type: string}
        priority: {type: string}
        category: {type: string}
        parent_id: {type: string}
        epic_id: {type: string}
        revision: {type: string, description: Changes with the item's text and history. A write that gives it is refused once it has.}
        claimed_by: {type: string}
        claim_stale: {type: boolean}
        finished_on: {type: string}
        stopped_with: {type: string}
        spec: {type: string, description: A story's text.}
        project_id: {type: string}
        line: {type: integer}
        description: {type: string, description: A task's text.}
        external_id: {type: string}
        workspace_mode: {type: string}
        depends_on: {type: array, items: {type: string}}
        waiting_on: {type: array, items: {$ref: '#/components/schemas/Wait'}}
        withheld: {type: string, description: 'What is too uncertain to offer it: a dependency, or whose state it has.'}
        acceptance_criteria: {type: array, items: {$ref: '#/components/schemas/Criterion'}}
        children: {type: array, items: {$ref: '#/components/schemas/ItemSummary'}}
        blockers: {type: array, items: {$ref: '#/components/schemas/Blocker'}}
        forced: {type: string, description: Why it was finished although criteria were unproven.}
        history: {type: array, items: {$ref: '#/components/schemas/Event'}}
    ItemSummary:
      type: object
      required: [id, title, status, path, type, priority, revision]
      properties:
        id: {type: string}
        title: {type: string}
        name: {type: string, description: 'A story''s title, again.'}
        status: {type: string, description: 'DISCOVERY, TODO, IN_PROGRESS, BLOCKED, REVIEW_READY, DONE or CANCELLED; else empty, or the word in the file.'}
        path: {type: string}
        type: {type: string}
        priority: {type: string}
        category: {type: string}
        parent_id: {type: string}
        epic_id: {type: string}
        revision: {type: string, description: Changes with the item's text and history. A write that gives it is refused once it has.}
        claimed_by: {type: string}
        claim_stale: {type: boolean}
        finished_on: {type: string}
        stopped_with: {type: string}
    LinkedFile:
      type: object
      required: [path, test, reason]
      properties:
        path: {type: string}
        line: {type: integer}
        test: {type: boolean}
        reason: {type: string}
    MapEntry:
      type: object
      required: [address, title, path, start_line, end_line, tokens, reason]
      properties:
        address: {type: string}
        title: {type: string}
        path: {type: string}
        start_line: {type: integer}
        end_line: {type: integer}
        tokens: {type: integer}
        reason: {type: string}
    Node:
      type: object
      required: [id, kind, title, path, line]
      properties:
        id: {type: string}
        kind: {type: string}
        title: {type: string}
        status: {type: string}
        path: {type: string}
        line: {type: integer}
        claimed_by: {type: string}
        claim_stale: {type: boolean}
        finished_on: {type: string}
        stopped_with: {type: string}
    Note:
      type: object
      required: [id, text]
      properties:
        id: {type: string}
        text: {type: string}
    Omission:
      type: object
      required: [address, reason]
      properties:
        address: {type: string}
        reason: {type: string}
    Page:
      type: object
      required: [count, total_matches, limited]
      properties:
        count: {type: integer}
        total_matches: {type: integer}
        limited: {type: boolean}
    Problem:
      type: object
      required: [code, message]
      properties:
        code: {type: string, enum: [invalid, ambiguous, unauthorized, forbidden, not_found, method_not_allowed, refused, too_large, no_project, internal]}
        message: {type: string, description: 'What is wrong, and what to do next.'}
        valid_ids: {type: array, items: {type: string}, description: For an unknown ID; the nearest first.}
        candidates: {type: array, items: {type: string}, description: For an ambiguous one.}
        blocking: {type: array, items: {$ref: '#/components/schemas/Criterion'}}
    Reference:
      type: object
      required: [id, title, kind, path]
      properties:
        id: {type: string}
        title: {type: string}
        kind: {type: string}
        path: {type: string}
    Rewording:
      type: object
      required: [id, old, new]
      properties:
        id: {type: string}
        old: {type: string, description: 'The lines that went, shortened; empty if lines were only added.'}
        new: {type: string}
    Status:
      type: object
      required: [root, counts, in_progress, review_ready, blocked, ready, stopped, blockers, drift, unverified, claims, finished_elsewhere, totals]
      properties:
        root: {type: string}
        branch: {type: string}
        notice: {type: string, description: Set when the folder holds no documents.}
        counts: {type: object, additionalProperties: {type: object, additionalProperties: {type: integer}}, description: 'By stories or tasks, then by status.'}
        in_progress: {type: array, items: {$ref: '#/components/schemas/ItemSummary'}}
        review_ready: {type: array, items: {$ref: '#/components/schemas/ItemSummary'}}
        blocked: {type: array, items: {$ref: '#/components/schemas/ItemSummary'}}
        ready: {type: array, items: {$ref: '#/components/schemas/ItemSummary'}}
        stopped: {type: array, items: {$ref: '#/components/schemas/ItemSummary'}}
        blockers: {type: array, items: {$ref: '#/components/schemas/Blocker'}}
        drift: {type: array, items: {$ref: '#/components/schemas/Drift'}}
        unverified: {type: array, items: {$ref: '#/components/schemas/Unverified'}}
        claims: {type: array, items: {$ref: '#/components/schemas/Claim'}}
        finished_elsewhere: {type: array, items: {$ref: '#/components/schemas/FinishedElsewhere'}}
        totals: {type: object, additionalProperties: {type: integer}}
    Stories:
      type: object
      required: [stories, metadata]
      properties:
        stories: {type: array, items: {$ref: '#/components/schemas/ItemSummary'}}
        metadata: {$ref: '#/components/schemas/Page'}
        notice: {type: string, description: Set when the folder holds no documents.}
    Tasks:
      type: object
      required: [tasks, metadata]
      properties:
        tasks: {type: array, items: {$ref: '#/components/schemas/ItemSummary'}}
        metadata: {$ref: '#/components/schemas/Page'}
        notice: {type: string, description: Set when the folder holds no documents.}
        held_up: {type: array, items: {$ref: '#/components/schemas/HeldUp'}, description: 'Why, when ready work was asked for and there is none.'}
        notes: {type: array, items: {$ref: '#/components/schemas/Note'}, description: 'With ready work: the stories whose tasks are all done, and what is old or only in a roadmap.'}
        without_status: {type: integer, description: How many items were then passed over because they state no status.}
    Unverified:
      type: object
      required: [id]
      properties:
        id: {type: string}
        status: {type: string}
        reported: {type: array, items: {type: string}, description: 'Reported or ticked as passed, and not run.'}
        outdated: {type: array, items: {type: string}, description: 'Passed a run, and then the code changed.'}
        failed: {type: array, items: {type: string}}
    Wait:
      type: object
      required: [id, title, status]
      properties:
        id: {type: string}
        title: {type: string}
        status: {type: string}
        claimed_by: {type: string}
        branch: {type: string, description: 'Where it is finished, but not merged here.'}
        stage: {type: string, description: 'Its phase or wave, where that is why it comes first.'}
    WorkContext:
      type: object
      required: [personas, related_stories, data_model, decisions]
      properties:
        story: {$ref: '#/components/schemas/ItemSummary'}
        personas: {type: array, items: {$ref: '#/components/schemas/Reference'}}
        related_stories: {type: array, items: {$ref: '#/components/schemas/ItemSummary'}}
        data_model: {type: array, items: {$ref: '#/components/schemas/Reference'}}
        decisions: {type: array, items: {$ref: '#/components/schemas/Decision'}}
        notice: {type: string, description: Set when the folder holds no documents.}
