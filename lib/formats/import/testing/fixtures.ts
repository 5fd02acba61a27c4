/** A small plan in each format, about the shop of the grounding tests. */
export const FIXTURES = {
  speckit: `# Tasks: Retry failed invoice exports

## Phase 1: Groundwork

- [x] T001 Create the attempts table in db/attempts.sql
- [ ] T002 [P] Update the retry limit in src/export/retry.ts
- [ ] T003 [P] Write a back-off helper in \`src/export/back-off.ts\`

## Phase 2: Retry from the list

**Independent Test**: A failed export runs again

- [ ] T004 [US1] Extend src/export/back-off.ts with jitter (depends on T001-T002)
- [ ] Tell the support team

## Notes

- [P] tasks = no shared files
`,
  kiro: `# Implementation Plan

- [-] 1. Keep attempts
  - [x] 1.1 Add the column
    - _Requirements: 2.1_
  - [ ]* 1.2 Cover it with a property test
  - [ ] 1.3 Count each attempt
- [ ] 2. Show the count
`,
  openspec: `## 1. Storage

- [X] 1.1 Add the column
- [~] 1.2 Fill it for old rows
  - [ ] 1.2.1 In batches

## 2. Screen

- [ ] 2.1 Show the count
`,
  taskmaster: JSON.stringify(
    {
      master: {
        tasks: [
          { id: 1, title: 'Keep attempts', status: 'done', dependencies: [] },
          {
            id: '2',
            title: 'Show attempts',
            status: 'pending',
            dependencies: [1],
            testStrategy: 'The list has a count',
            subtasks: [
              { id: 1, title: 'Query', status: 'done' },
              { id: 2, title: 'Column', status: 'review', dependencies: [1] },
            ],
          },
        ],
      },
    },
    null,
    2,
  ),
  gsd: `---
phase: 03-exports
plan: 02
depends_on: ["03-01"]
files_modified:
  - src/export/retry.ts
must_haves:
  truths:
    - "A failed export runs again"
  artifacts:
    - path: "src/export/retry.ts"
      contains: "backOff"
  key_links:
    - from: "src/export/retry.ts"
      to: "the queue"
      pattern: "queue\\.push"
---

<objective>
Retry failed exports.
</objective>

<tasks>
<task type="auto">
  <name>Task 1: Update the retry loop</name>
  <files>src/export/retry.ts</files>
  <action>
Stop when attempts < 3 && the queue is full:
\`\`\`xml
<task>
</task>
\`\`\`
  </action>
  <verify>make check</verify>
  <done>Three attempts are made</done>
</task>
<task type="checkpoint:human-verify">
  <what-built>Retries</what-built>
  <how-to-verify>Fail an export and wait</how-to-verify>
</task>
</tasks>
`,
  compound: `# Retry failed exports

## Implementation Units

- [x] **Unit 1: Keep attempts**

**Dependencies:** None

**Files:**
- Create: \`src/export/attempts.ts\` (beside \`src/export/other.ts\`)

- [ ] **Unit 2: Retry**

**Dependencies:** Unit 1. Unit 3 can run beside it.

Unit 2 is the last that touches the worker.

**Files:**
- Modify: \`src/export/retry.ts\`
- Test: \`src/export/retry.test.ts\`

**Verification:**
- A failed export runs again

## Done when

- [ ] **Unit 9: Everyone agrees**
`,
  arreio: `---
plan-id: 2027-01-04-001
type: plan
title: Retry failed exports
status: complete
tier: fast
complexity: low
risk: low
interactionMode: smart
---

## Implementation Units (Phased)

- U1. **Keep attempts**
  - **Dependencies:** None
  - **Files:**
    - Modify: \`src/export/retry.ts\`
  - **Acceptance Criteria:**
    - [x] An attempt is stored
    - A fourth attempt is refused

- U2. **Show attempts**
  - **Dependencies:** U1
  - **Acceptance Criteria:**
    - The list has a count
`,
  checklist: `# Release

1. [ ] Prepare
   + [X] Write the notes
   * [?] Tag it

\`\`\`md
- [ ] An example
\`\`\`

<!--
- [ ] Dropped
-->

<details>
- [ ] Announce it
</details>
`,
}
