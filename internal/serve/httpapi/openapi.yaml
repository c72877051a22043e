openapi: 3.0.3
info:
  title: docugraph
  version: "1"
  description: |
    Task context, and the work loop of stories and tasks, for one project.

    An ID is any target that docugraph accepts; in a path it is percent-encoded, so
    `specs/a/tasks.md#T1` is `specs%2Fa%2Ftasks.md%23T1`. In a request, an empty string, zero, an
    empty list and null all mean "omitted", and erase nothing. Names match in any case style, such as
    `task_id` for `taskId`; an unknown one is an error. Responses may gain fields.
security:
  - token: []
  - {} # a server with no token, which listens on loopback alone
tags:
  - {name: context, description: Reading the graph}
  - {name: stories}
  - {name: tasks}
  - {name: blockers}
  - {name: decisions}
  - {name: server}
paths:
  /api/v1/mcp/task-context:
    post:
      operationId: getTaskContext
      tags: [context]
      summary: Get a task with the context that it rests on
      requestBody: {$ref: "#/components/requestBodies/TaskContext"}
      responses:
        "200": {$ref: "#/components/responses/Bundle"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/nodes/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: getNode
      tags: [context]
      summary: Get one node alone
      parameters:
        - {name: maxTokens, in: query, schema: {type: integer, minimum: 0}, description: "The budget; 9,000 by default"}
      responses:
        "200": {$ref: "#/components/responses/Bundle"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/nodes/{id}/impact:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: getImpact
      tags: [context]
      summary: List everything that rests on a node
      parameters:
        - {name: limit, in: query, schema: {type: integer, minimum: 0}, description: "All by default"}
      responses:
        "200": {$ref: "#/components/responses/Impact"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/search:
    get:
      operationId: search
      tags: [context]
      summary: Rank nodes by their words
      parameters:
        - {name: query, in: query, required: true, schema: {type: string}}
        - {name: kind, in: query, schema: {type: string}, description: "A kind of node, such as task or operation"}
        - {name: limit, in: query, schema: {type: integer, minimum: 0}, description: "10 by default, 100 at most"}
      responses:
        "200": {$ref: "#/components/responses/Hits"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/findings:
    get:
      operationId: validate
      tags: [context]
      summary: Check the graph
      parameters:
        - {name: path, in: query, schema: {type: string}, description: "A file or folder to report on"}
        - {name: limit, in: query, schema: {type: integer, minimum: 0}, description: "All by default; the gravest are kept"}
      responses:
        "200": {$ref: "#/components/responses/Findings"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/status:
    get:
      operationId: getStatus
      tags: [tasks]
      summary: Say where the work stands
      responses:
        "200": {$ref: "#/components/responses/Status"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/context:
    get:
      operationId: getContext
      tags: [stories]
      summary: Get what lies around a story, or the project
      parameters:
        - {name: story_id, in: query, schema: {type: string}}
      responses:
        "200": {$ref: "#/components/responses/WorkContext"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/stories:
    get:
      operationId: listStories
      tags: [stories]
      summary: List stories
      parameters:
        - {name: status, in: query, schema: {type: string}}
        - {name: epic_id, in: query, schema: {type: string}}
        - {name: limit, in: query, schema: {type: integer, minimum: 0}, description: "50 by default"}
        - {name: offset, in: query, schema: {type: integer, minimum: 0}}
      responses:
        "200": {$ref: "#/components/responses/Stories"}
        "404": {$ref: "#/components/responses/NotFound"}
        default: {$ref: "#/components/responses/Failure"}
    post:
      operationId: createStory
      tags: [stories]
      summary: Create a story
      requestBody: {$ref: "#/components/requestBodies/NewStory"}
      responses:
        "201": {$ref: "#/components/responses/Changed"}
        "200": {$ref: "#/components/responses/Existing"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/stories/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: getStory
      tags: [stories]
      summary: Get a story
      responses:
        "200": {$ref: "#/components/responses/Item"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        default: {$ref: "#/components/responses/Failure"}
    patch:
      operationId: updateStory
      tags: [stories]
      summary: Change a story
      requestBody: {$ref: "#/components/requestBodies/Update"}
      responses:
        "200": {$ref: "#/components/responses/Changed"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/stories/{id}/start:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: startStory
      tags: [stories]
      summary: Claim and start a story
      responses:
        "200": {$ref: "#/components/responses/Changed"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/stories/{id}/results:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: reportStoryCriteria
      tags: [stories]
      summary: Record the results of criteria
      description: Only a person, on the page or the command line, can pass a founder_confirm criterion.
      requestBody: {$ref: "#/components/requestBodies/Results"}
      responses:
        "200": {$ref: "#/components/responses/Changed"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/stories/{id}/done:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: finishStory
      tags: [stories]
      summary: Finish a story, or hand it over for review
      description: While a must criterion is unproven this is 409, and the error lists them as blocking.
      requestBody: {$ref: "#/components/requestBodies/Done"}
      responses:
        "200": {$ref: "#/components/responses/Changed"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/stories/{id}/blockers:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: raiseStoryBlocker
      tags: [stories]
      summary: Block a story on a question
      requestBody: {$ref: "#/components/requestBodies/NewBlocker"}
      responses:
        "201": {$ref: "#/components/responses/Blocker"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/stories/{id}/accept:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: acceptStory
      tags: [stories]
      summary: Accept a story that is REVIEW_READY
      description: Needs the role review.
      requestBody: {$ref: "#/components/requestBodies/Comment"}
      responses:
        "200": {$ref: "#/components/responses/Changed"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/stories/{id}/reject:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: rejectStory
      tags: [stories]
      summary: Send a story that is REVIEW_READY back
      description: Needs the role review.
      requestBody: {$ref: "#/components/requestBodies/Comment"}
      responses:
        "200": {$ref: "#/components/responses/Changed"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/stories/{id}/cancel:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: cancelStory
      tags: [stories]
      summary: Stop all work on a story
      description: Needs the role review.
      requestBody: {$ref: "#/components/requestBodies/Comment"}
      responses:
        "200": {$ref: "#/components/responses/Changed"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/stories/{id}/resume:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: resumeStory
      tags: [stories]
      summary: Undo a cancellation
      description: Needs the role review.
      requestBody: {$ref: "#/components/requestBodies/Comment"}
      responses:
        "200": {$ref: "#/components/responses/Changed"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/tasks:
    get:
      operationId: selectTasks
      tags: [tasks]
      summary: List the tasks and stories that pass every filter
      parameters:
        - {name: task_id, in: query, schema: {type: string}}
        - {name: category, in: query, schema: {type: string}}
        - {name: parent_id, in: query, schema: {type: string}}
        - {name: title_pattern, in: query, schema: {type: string}, description: "A substring or a regular expression"}
        - {name: type, in: query, schema: {type: string}}
        - {name: status, in: query, schema: {type: string}, description: "Finished work is hidden unless this asks for it; any shows all"}
        - {name: ready, in: query, schema: {type: boolean}, description: "Only what can be started, highest priority first"}
        - {name: limit, in: query, schema: {type: integer, minimum: 0}, description: "5 by default"}
        - {name: offset, in: query, schema: {type: integer, minimum: 0}}
        - {name: unique, in: query, schema: {type: boolean}, description: "Fail when several match"}
      responses:
        "200": {$ref: "#/components/responses/Tasks"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        default: {$ref: "#/components/responses/Failure"}
    post:
      operationId: createTask
      tags: [tasks]
      summary: Create a task
      requestBody: {$ref: "#/components/requestBodies/NewTask"}
      responses:
        "201": {$ref: "#/components/responses/Changed"}
        "200": {$ref: "#/components/responses/Existing"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/tasks/complete:
    post:
      operationId: completeTask
      tags: [tasks]
      summary: Finish a task named by its ID, or by its category and title
      requestBody: {$ref: "#/components/requestBodies/Completion"}
      responses:
        "200": {$ref: "#/components/responses/Changed"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/tasks/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: getTask
      tags: [tasks]
      summary: Get a task
      responses:
        "200": {$ref: "#/components/responses/Item"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        default: {$ref: "#/components/responses/Failure"}
    patch:
      operationId: updateTask
      tags: [tasks]
      summary: Change a task
      requestBody: {$ref: "#/components/requestBodies/Update"}
      responses:
        "200": {$ref: "#/components/responses/Changed"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/tasks/{id}/start:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: startTask
      tags: [tasks]
      summary: Claim and start a task
      responses:
        "200": {$ref: "#/components/responses/Changed"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/tasks/{id}/results:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: reportTaskCriteria
      tags: [tasks]
      summary: Record the results of criteria
      description: Only a person, on the page or the command line, can pass a founder_confirm criterion.
      requestBody: {$ref: "#/components/requestBodies/Results"}
      responses:
        "200": {$ref: "#/components/responses/Changed"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/tasks/{id}/done:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: finishTask
      tags: [tasks]
      summary: Finish a task, or hand it over for review
      description: While a must criterion is unproven this is 409, and the error lists them as blocking.
      requestBody: {$ref: "#/components/requestBodies/Done"}
      responses:
        "200": {$ref: "#/components/responses/Changed"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/tasks/{id}/blockers:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: raiseTaskBlocker
      tags: [tasks]
      summary: Block a task on a question
      requestBody: {$ref: "#/components/requestBodies/NewBlocker"}
      responses:
        "201": {$ref: "#/components/responses/Blocker"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/tasks/{id}/accept:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: acceptTask
      tags: [tasks]
      summary: Accept a task that is REVIEW_READY
      description: Needs the role review.
      requestBody: {$ref: "#/components/requestBodies/Comment"}
      responses:
        "200": {$ref: "#/components/responses/Changed"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/tasks/{id}/reject:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: rejectTask
      tags: [tasks]
      summary: Send a task that is REVIEW_READY back
      description: Needs the role review.
      requestBody: {$ref: "#/components/requestBodies/Comment"}
      responses:
        "200": {$ref: "#/components/responses/Changed"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/tasks/{id}/cancel:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: cancelTask
      tags: [tasks]
      summary: Stop all work on a task
      description: Needs the role review.
      requestBody: {$ref: "#/components/requestBodies/Comment"}
      responses:
        "200": {$ref: "#/components/responses/Changed"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/tasks/{id}/resume:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: resumeTask
      tags: [tasks]
      summary: Undo a cancellation
      description: Needs the role review.
      requestBody: {$ref: "#/components/requestBodies/Comment"}
      responses:
        "200": {$ref: "#/components/responses/Changed"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/blockers:
    get:
      operationId: listBlockers
      tags: [blockers]
      summary: List the open blockers
      parameters:
        - {name: all, in: query, schema: {type: boolean}, description: "Include those that were answered"}
      responses:
        "200": {$ref: "#/components/responses/Blockers"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/blockers/{id}/answer:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: answerBlocker
      tags: [blockers]
      summary: Pass on a person's answer to a blocker
      description: Needs the role review. The ID is the blocker's, or that of the item it blocks.
      requestBody: {$ref: "#/components/requestBodies/Answer"}
      responses:
        "200": {$ref: "#/components/responses/Blocker"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        default: {$ref: "#/components/responses/Failure"}
  /api/v1/decisions:
    get:
      operationId: listDecisions
      tags: [decisions]
      summary: List decisions
      responses:
        "200": {$ref: "#/components/responses/Decisions"}
        default: {$ref: "#/components/responses/Failure"}
    post:
      operationId: logDecision
      tags: [decisions]
      summary: Record a decision
      requestBody: {$ref: "#/components/requestBodies/NewDecision"}
      responses:
        "201": {$ref: "#/components/responses/Decision"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Refused"}
        default: {$ref: "#/components/responses/Failure"}
  /healthz:
    get:
      operationId: getHealth
      tags: [server]
      summary: Say that the server runs
      security: []
      responses:
        "200":
          description: It does
          content:
            application/json:
              schema: {type: object, required: [status], properties: {status: {type: string, enum: [ok]}}}
        default: {$ref: "#/components/responses/Failure"}
components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: "DOCUGRAPH_TOKEN, or one from the tokens file"}
  parameters:
    id: {name: id, in: path, required: true, schema: {type: string}, example: BE-01}
  requestBodies:
    TaskContext:
      required: true
      content:
        application/json:
          schema:
            additionalProperties: false
            type: object
            required: [taskId]
            properties:
              taskId: {type: string}
              maxDepth: {type: integer, minimum: 0, description: "The greatest distance from the task; 5 by default"}
              maxTokens: {type: integer, minimum: 0, description: "The budget, at four bytes a token; 9,000 by default"}
              exclude: {type: array, items: {type: string}, description: "Nodes whose text the caller already has"}
    NewStory:
      required: true
      content:
        application/json:
          schema:
            additionalProperties: false
            type: object
            required: [name]
            properties:
              name: {type: string}
              spec: {type: string}
              acceptance_criteria: {type: array, items: {type: string}, description: "Each may be led by its level and method, as in: (should, visual_render): The error shows."}
              epic_id: {type: string}
              project_id: {type: string}
              priority: {type: string, description: "critical, high, normal or low"}
              external_id: {type: string, description: "Creating again with the same one returns the first item"}
    NewTask:
      required: true
      content:
        application/json:
          schema:
            additionalProperties: false
            type: object
            required: [title]
            properties:
              title: {type: string}
              description: {type: string}
              category: {type: string}
              type: {type: string, description: "task, bug, feature, story or chore"}
              parent_id: {type: string}
              depends_on: {type: array, items: {type: string}}
              acceptance_criteria: {type: array, items: {type: string}, description: "Each may be led by its level and method, as in: (should, visual_render): The error shows."}
              priority: {type: string, description: "critical, high, normal or low"}
              workspace_mode: {type: string, enum: [inherit_parent, new_workspace], description: "Omitted, a subtask inherits and any other task has none"}
              external_id: {type: string, description: "Creating again with the same one returns the first item"}
    Update:
      content:
        application/json:
          schema:
            additionalProperties: false
            type: object
            properties:
              title: {type: string}
              description: {type: string}
              status: {type: string, description: "One that bypasses no gate"}
              priority: {type: string, description: "critical, high, normal or low"}
              category: {type: string}
              parent_id: {type: string}
              depends_on: {type: array, items: {type: string}, description: "Replaces the list"}
              remove_depends_on: {type: array, items: {type: string}, description: "Dependencies to take out, of any kind"}
              add_criteria: {type: array, items: {type: string}}
              note: {type: string, description: "For whoever takes the item over"}
              clear: {type: array, items: {type: string}, description: "The names of fields to empty"}
    Results:
      required: true
      content:
        application/json:
          schema:
            additionalProperties: false
            type: object
            required: [results]
            properties:
              results: {type: array, items: {$ref: "#/components/schemas/Result"}}
    Done:
      content:
        application/json:
          schema:
            additionalProperties: false
            type: object
            properties:
              force: {type: boolean, description: "Finish although criteria are unproven"}
              reason: {type: string, description: "Why it is forced"}
              comment: {type: string}
    Completion:
      content:
        application/json:
          schema:
            additionalProperties: false
            type: object
            properties:
              task_id: {type: string}
              category: {type: string}
              title: {type: string, description: "The start of the title"}
              completion_comment: {type: string}
    Comment:
      content:
        application/json:
          schema:
            additionalProperties: false
            type: object
            properties:
              comment: {type: string}
    NewBlocker:
      required: true
      content:
        application/json:
          schema:
            additionalProperties: false
            type: object
            required: [summary, decision_needed]
            properties:
              summary: {type: string}
              attempting: {type: string}
              failing: {type: string}
              decision_needed: {type: string}
    Answer:
      required: true
      content:
        application/json:
          schema:
            additionalProperties: false
            type: object
            required: [answer]
            properties:
              answer: {type: string}
    NewDecision:
      required: true
      content:
        application/json:
          schema:
            additionalProperties: false
            type: object
            required: [title, reasoning, category]
            properties:
              title: {type: string}
              reasoning: {type: string}
              category: {type: string, enum: [architecture, product, technical, trade-off]}
              affects: {type: array, items: {type: string}, description: "The nodes whose bundles it joins"}
  responses:
    Bundle:
      description: The same bytes that the command line and MCP give; with Accept set to JSON, also what they hold
      content:
        text/markdown: {schema: {type: string}}
        application/json: {schema: {$ref: "#/components/schemas/Bundle"}}
    WorkContext:
      description: Personas, related stories, the data model and decisions
      content: {application/json: {schema: {$ref: "#/components/schemas/WorkContext"}}}
    Impact:
      description: What rests on the node, work first
      content: {application/json: {schema: {$ref: "#/components/schemas/Impact"}}}
    Hits:
      description: The best matches
      content: {application/json: {schema: {$ref: "#/components/schemas/Hits"}}}
    Findings:
      description: What is wrong, by position
      content: {application/json: {schema: {$ref: "#/components/schemas/Findings"}}}
    Status:
      description: Each list is capped; counts and totals are whole
      content: {application/json: {schema: {$ref: "#/components/schemas/Status"}}}
    Stories:
      description: A page of stories
      content: {application/json: {schema: {$ref: "#/components/schemas/Stories"}}}
    Tasks:
      description: A page of tasks
      content: {application/json: {schema: {$ref: "#/components/schemas/Tasks"}}}
    Item:
      description: The story or task
      content: {application/json: {schema: {$ref: "#/components/schemas/Item"}}}
    Changed:
      description: The story or task as the write left it
      content: {application/json: {schema: {$ref: "#/components/schemas/ChangedItem"}}}
    Existing:
      description: The item that an earlier request with this external_id made
      content: {application/json: {schema: {$ref: "#/components/schemas/ChangedItem"}}}
    Blocker:
      description: The blocker as the write left it
      content: {application/json: {schema: {$ref: "#/components/schemas/ChangedBlocker"}}}
    Blockers:
      description: The blockers
      content: {application/json: {schema: {$ref: "#/components/schemas/Blockers"}}}
    Decision:
      description: The new decision
      content: {application/json: {schema: {$ref: "#/components/schemas/ChangedDecision"}}}
    Decisions:
      description: The decisions
      content: {application/json: {schema: {$ref: "#/components/schemas/Decisions"}}}
    NotFound:
      description: An ID names nothing
      content: {application/json: {schema: {$ref: "#/components/schemas/Failure"}}}
    Refused:
      description: A rule forbids it, and nothing was changed
      content: {application/json: {schema: {$ref: "#/components/schemas/Failure"}}}
    Failure:
      description: 400 invalid or ambiguous, 401 no valid token, 403 not allowed, 413 too large, 503 the project cannot be read
      content: {application/json: {schema: {$ref: "#/components/schemas/Failure"}}}
  schemas:
    Failure:
      type: object
      required: [error]
      properties:
        error: {$ref: "#/components/schemas/Problem"}
    Problem:
      type: object
      required: [code, message]
      properties:
        code: {type: string, enum: [invalid, ambiguous, unauthorized, forbidden, not_found, method_not_allowed, refused, too_large, no_project, internal]}
        message: {type: string, description: "What is wrong, and what to do next"}
        valid_ids: {type: array, items: {type: string}, description: "For an unknown ID; the nearest first"}
        candidates: {type: array, items: {type: string}, description: "For an ambiguous one"}
        blocking: {type: array, items: {$ref: "#/components/schemas/Criterion"}}
    Bundle:
      type: object
      required: [target, depth, max_tokens, tokens, nodes, omitted, unresolved, text]
      properties:
        target: {type: string}
        depth: {type: integer, minimum: 0}
        max_tokens: {type: integer, minimum: 0}
        tokens: {type: integer, minimum: 0}
        nodes: {type: array, items: {$ref: "#/components/schemas/BundledNode"}}
        omitted: {type: array, items: {$ref: "#/components/schemas/Omission"}}
        unresolved: {type: array, items: {$ref: "#/components/schemas/Omission"}}
        text: {type: string}
    BundledNode:
      type: object
      required: [id, kind, title, path, start_line, end_line, depth, reason, bytes, trimmed]
      properties:
        id: {type: string}
        kind: {type: string}
        title: {type: string}
        path: {type: string}
        start_line: {type: integer, minimum: 0}
        end_line: {type: integer, minimum: 0}
        depth: {type: integer, minimum: 0}
        reason: {type: string}
        bytes: {type: integer, minimum: 0}
        trimmed: {type: boolean}
        within: {type: string, description: "The node whose text holds this one"}
    Omission:
      type: object
      required: [address, reason]
      properties:
        address: {type: string}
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
        line: {type: integer, minimum: 0}
    Hits:
      type: object
      required: [results, total_matches]
      properties:
        results: {type: array, items: {$ref: "#/components/schemas/Hit"}}
        total_matches: {type: integer, minimum: 0}
    Hit:
      allOf:
        - {$ref: "#/components/schemas/Node"}
        - type: object
          required: [excerpt]
          properties:
            excerpt: {type: string}
    Impact:
      type: object
      required: [target, affected, total, work]
      properties:
        target: {$ref: "#/components/schemas/Node"}
        affected: {type: array, items: {$ref: "#/components/schemas/Affected"}}
        total: {type: integer, minimum: 0}
        work: {type: object, additionalProperties: {type: integer}, description: "Work items by status"}
    Affected:
      allOf:
        - {$ref: "#/components/schemas/Node"}
        - type: object
          required: [distance, relation, via]
          properties:
            distance: {type: integer, minimum: 0}
            relation: {type: string}
            via: {type: string}
            cause: {type: string, description: "Where several nodes changed, the nearest of them"}
    Findings:
      type: object
      required: [diagnostics, documents, errors, warnings, notes, fixable, passed]
      properties:
        diagnostics: {type: array, items: {$ref: "#/components/schemas/Finding"}}
        documents: {type: integer, minimum: 0}
        errors: {type: integer, minimum: 0}
        warnings: {type: integer, minimum: 0}
        notes: {type: integer, minimum: 0}
        fixable: {type: integer, minimum: 0}
        omitted: {type: integer, minimum: 0, description: "Counted, but past the limit"}
        suppressed: {type: integer, minimum: 0}
        baselined: {type: integer, minimum: 0}
        outdated: {type: integer, minimum: 0, description: "Entries of the baseline whose fault is gone"}
        passed: {type: boolean}
    Finding:
      type: object
      required: [code, severity, path, line, column, end_line, end_column, message]
      properties:
        code: {type: string}
        severity: {type: string, enum: [error, warning, info]}
        path: {type: string}
        line: {type: integer, minimum: 0}
        column: {type: integer, minimum: 0}
        end_line: {type: integer, minimum: 0}
        end_column: {type: integer, minimum: 0}
        message: {type: string}
        suggestion: {type: string}
        replacement: {type: string}
        source: {type: string}
    ItemSummary:
      type: object
      required: [id, title, status, path, type, priority]
      properties:
        id: {type: string}
        title: {type: string}
        name: {type: string, description: "A story's title, again"}
        status: {type: string, description: "DISCOVERY, TODO, IN_PROGRESS, BLOCKED, REVIEW_READY, DONE or CANCELLED; else empty, or the word in the file"}
        path: {type: string}
        type: {type: string}
        priority: {type: string}
        category: {type: string}
        parent_id: {type: string}
        epic_id: {type: string}
        claimed_by: {type: string}
    Item:
      allOf:
        - {$ref: "#/components/schemas/ItemSummary"}
        - type: object
          required: [line, depends_on, waiting_on, acceptance_criteria, children, blockers, history]
          properties:
            line: {type: integer, minimum: 0}
            spec: {type: string, description: "A story's text"}
            project_id: {type: string}
            description: {type: string, description: "A task's text"}
            external_id: {type: string}
            workspace_mode: {type: string}
            depends_on: {type: array, items: {type: string}}
            waiting_on: {type: array, items: {$ref: "#/components/schemas/Wait"}}
            acceptance_criteria: {type: array, items: {$ref: "#/components/schemas/Criterion"}}
            children: {type: array, items: {$ref: "#/components/schemas/ItemSummary"}}
            blockers: {type: array, items: {$ref: "#/components/schemas/Blocker"}}
            forced: {type: string, description: "Why it was finished although criteria were unproven"}
            history: {type: array, items: {$ref: "#/components/schemas/Event"}}
    Written:
      type: object
      required: [modified_files, root]
      properties:
        modified_files: {type: array, items: {type: string}}
        warnings: {type: array, items: {type: string}}
        root: {type: string}
        branch: {type: string}
    ChangedItem:
      allOf:
        - {$ref: "#/components/schemas/Item"}
        - {$ref: "#/components/schemas/Written"}
        - type: object
          properties:
            existing: {type: boolean}
            workspace: {type: string, description: "The folder to work in, when starting made a worktree"}
    Wait:
      type: object
      required: [id, title, status]
      properties:
        id: {type: string}
        title: {type: string}
        status: {type: string}
        branch: {type: string, description: "Where it is finished, but not merged here"}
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
        evidence: {$ref: "#/components/schemas/Event"}
        changed: {type: array, items: {type: string}, description: "What changed upstream after the pass, which then counts as unproven"}
        not_run: {type: boolean, description: "The pass of a command was reported or ticked, and docugraph check did not run it"}
    Result:
      type: object
      required: [criterion_id, status]
      properties:
        criterion_id: {type: string}
        status: {type: string, enum: [pass, fail, blocked]}
        detail: {type: string}
    Event:
      type: object
      required: [time, action, actor, by, surface]
      properties:
        time: {type: string}
        action: {type: string}
        subject: {type: string}
        from: {type: string}
        to: {type: string}
        actor: {type: string}
        by: {type: string, description: "person or agent"}
        surface: {type: string}
        commit: {type: string}
        text: {type: string}
    Page:
      type: object
      required: [count, total_matches, limited]
      properties:
        count: {type: integer, minimum: 0}
        total_matches: {type: integer, minimum: 0}
        limited: {type: boolean}
    Stories:
      type: object
      required: [stories, metadata]
      properties:
        stories: {type: array, items: {$ref: "#/components/schemas/ItemSummary"}}
        metadata: {$ref: "#/components/schemas/Page"}
        notice: {type: string, description: "Set when the folder holds no documents"}
    Tasks:
      type: object
      required: [tasks, metadata]
      properties:
        tasks: {type: array, items: {$ref: "#/components/schemas/ItemSummary"}}
        metadata: {$ref: "#/components/schemas/Page"}
        notice: {type: string, description: "Set when the folder holds no documents"}
        held_up: {type: array, items: {$ref: "#/components/schemas/HeldUp"}, description: "Why, when ready work was asked for and there is none"}
        without_status: {type: integer, description: "How many items were then passed over because they state no status"}
    HeldUp:
      type: object
      required: [id, title, reason]
      properties:
        id: {type: string}
        title: {type: string}
        reason: {type: string}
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
    ChangedBlocker:
      allOf:
        - {$ref: "#/components/schemas/Blocker"}
        - {$ref: "#/components/schemas/Written"}
        - type: object
          required: [item_status]
          properties:
            item_status: {type: string}
    Blockers:
      type: object
      required: [blockers]
      properties:
        blockers: {type: array, items: {$ref: "#/components/schemas/Blocker"}}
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
    ChangedDecision:
      allOf:
        - {$ref: "#/components/schemas/Decision"}
        - {$ref: "#/components/schemas/Written"}
    Decisions:
      type: object
      required: [decisions]
      properties:
        decisions: {type: array, items: {$ref: "#/components/schemas/Decision"}}
    Status:
      type: object
      required: [root, counts, in_progress, review_ready, blocked, ready, stopped, blockers, drift, claims, finished_elsewhere, totals]
      properties:
        root: {type: string}
        branch: {type: string}
        notice: {type: string, description: "Set when the folder holds no documents"}
        counts: {type: object, additionalProperties: {type: object, additionalProperties: {type: integer}}, description: "By stories or tasks, then by status"}
        in_progress: {type: array, items: {$ref: "#/components/schemas/ItemSummary"}}
        review_ready: {type: array, items: {$ref: "#/components/schemas/ItemSummary"}}
        blocked: {type: array, items: {$ref: "#/components/schemas/ItemSummary"}}
        ready: {type: array, items: {$ref: "#/components/schemas/ItemSummary"}}
        stopped: {type: array, items: {$ref: "#/components/schemas/ItemSummary"}}
        blockers: {type: array, items: {$ref: "#/components/schemas/Blocker"}}
        drift: {type: array, items: {$ref: "#/components/schemas/Drift"}}
        claims: {type: array, items: {$ref: "#/components/schemas/Claim"}}
        finished_elsewhere: {type: array, items: {$ref: "#/components/schemas/FinishedElsewhere"}}
        totals: {type: object, additionalProperties: {type: integer}}
    Drift:
      type: object
      required: [id, changed]
      properties:
        id: {type: string}
        changed: {type: array, items: {type: string}}
    Claim:
      type: object
      required: [id, agent, since, renewed, stale, mine]
      properties:
        id: {type: string}
        agent: {type: string}
        branch: {type: string}
        worktree: {type: string}
        since: {type: string}
        renewed: {type: string}
        stale: {type: boolean, description: "Anyone may take it over"}
        mine: {type: boolean}
        other_clone: {type: boolean}
    FinishedElsewhere:
      type: object
      required: [id, branch, by, at]
      properties:
        id: {type: string}
        branch: {type: string}
        by: {type: string}
        at: {type: string}
    WorkContext:
      type: object
      required: [personas, related_stories, data_model, decisions]
      properties:
        story: {$ref: "#/components/schemas/ItemSummary"}
        personas: {type: array, items: {$ref: "#/components/schemas/Reference"}}
        related_stories: {type: array, items: {$ref: "#/components/schemas/ItemSummary"}}
        data_model: {type: array, items: {$ref: "#/components/schemas/Reference"}}
        decisions: {type: array, items: {$ref: "#/components/schemas/Decision"}}
        notice: {type: string, description: "Set when the folder holds no documents"}
    Reference:
      type: object
      required: [id, title, kind, path]
      properties:
        id: {type: string}
        title: {type: string}
        kind: {type: string}
        path: {type: string}
