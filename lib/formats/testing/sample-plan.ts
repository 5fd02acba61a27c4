export const SAMPLE_PLAN = `---
plan-id: 2027-01-04-001
type: plan
title: "Exports: keep them"
status: complete
tier: fast
complexity: LOW
risk: High
interactionMode: autopilot
---

# Exports: keep them

## Implementation Units (Phased)

### Phase 1: Foundation

- U1. **Keep queued exports**
  - **Goal:** An export outlives a restart.
  - **Dependencies:** None
  - **Files:**
    - Create: \`src/export/jobs.ts\`
    - Modify: \`prisma/schema.prisma\`, \`src/export/index.ts\`
    - Test: \`src/export/jobs.test.ts\`
  - **Acceptance Criteria:**
    - A queued export is still queued after a restart
  - **Test Scenarios:**
    - Restart: one queued export -> listed as queued

### Phase 3: Rollout

- U2. **Old exports**
  - **Dependencies:** U1
  - **Files:**
    - Modify: \`src/export/list.ts\`
    - Test: \`src/export/list.test.ts\`
  - **Acceptance Criteria:**
    - Expired exports aren’t listed
    - Test: the café’s \`list()\` is empty

## Risk Analysis & Mitigation

| Risk | Impact | Mitigation |
| --- | --- | --- |
| The disk fills up | High | U2 drops old exports |
`
