/** A small plan of each tool that has no fixed format. Each changes src/export/retry.ts in an open task. */
export const FREE_FIXTURES = {
  markdown: `# Retry failed exports

## Context

1. Exports fail at night.
2. Nobody is told.

## Changes

### 1. Count attempts ✅

Create \`src/export/attempts.ts\`.

### 2. Try again

**File:** \`src/export/retry.ts\`

Replace the fixed limit.

\`\`\`ts
const LIMIT = 3
\`\`\`

## Verification

1. Run the suite.
2. Break an export.
`,
  cursor: `---
name: Retry failed exports
overview: A failed export runs again.
todos:
  - id: count
    content: Count attempts
    status: completed
  - id: again
    content: "Retry loop: try three times"
    status: pending
    dependencies:
      - count
---

# Retry failed exports

## The retry loop

Change [retry.ts](src/export/retry.ts) to try three times.
`,
  superpowers: `# Retry Implementation Plan

### Task 1: Count attempts

**Files:**
- Create: \`src/export/attempts.ts\`

- [x] **Step 1: Write the test**
- [x] **Step 2: Pass it**

### Task 2: Try again

**Files:**
- Modify: \`src/export/retry.ts\`

- [ ] **Step 1: Write the test**

## Before merging

- [ ] The suite passes
`,
  bmad: `# Story 4.1: Retry failed exports

## Status

- [x] Drafted
- [ ] Reviewed

## Tasks / Subtasks

- [x] Count attempts (AC: 1)
- [ ] Try again (AC: 2)

## Dev Notes

**Files to modify:**

| File | Why |
| --- | --- |
| \`src/export/retry.ts\` | the loop |
`,
  backlog: `---
id: task-12
title: Retry failed exports
status: In Progress
assignee: []
---

## Acceptance Criteria

- [x] #1 Attempts are counted
- [ ] #2 A failed export runs again

## Implementation Plan

Edit \`src/export/retry.ts\` so that it loops.

## Definition of Done

- [ ] #1 Reviewed
`,
  execplan: `# Retry failed exports

## Progress

- [x] (2027-01-04) Count attempts.
- [ ] Try again.

## Decision Log

## Plan of Work

In \`src/export/retry.ts\`, replace the fixed limit.

## Validation and Acceptance

- [ ] A broken export runs three times.
`,
}
