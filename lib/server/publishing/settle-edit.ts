import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { versionOf } from '@/lib/engine/plan/fields'
import { refuse } from '@/lib/engine/refusal'
import { compose, ownFiles } from '@/lib/formats/publishing/compose'
import { settled } from '@/lib/formats/publishing/incoming-edits'
import { saysNoMore, splitParts } from '@/lib/formats/publishing/parts'
import { identityOf } from '@/lib/formats/publishing/tracked-file'
import { notFound } from '@/lib/server/core/authorize'
import { byPlan, workspaceOperation } from '@/lib/server/core/operation'
import { refreshInbox } from '@/lib/server/inbox/refresh-inbox'
import { changePlan, lockPlan } from '@/lib/server/plans/change-plan'
import { loadTracking, storeTracking } from './tracking'
import { effectOf, waitingEdits } from './waiting-edits'

/** Accepts or refuses an edit that was made in the repository. A refused one is written over by the next publish. */
export const settleEdit = workspaceOperation({
  name: 'settleEdit',
  role: 'member',
  input: z.object({ planId: idSchema, editId: idSchema, accept: z.boolean() }),
  workspaceOf: byPlan,
  run: ({ caller, transaction }, { planId, editId, accept }) =>
    transaction(async (tx) => {
      const locked = (await lockPlan(tx, planId)) ?? notFound()
      if (locked.plan.publishing.job) refuse('conflict', 'The plan is being published. Decide once that has ended.')
      const tracking = await loadTracking(tx, planId)
      const edit = waitingEdits(compose(locked.plan, tracking.files).composed).find(({ id }) => id === editId)
      if (!edit) refuse('stale', 'This edit has been decided or changed since you looked. Have another look.')
      const { file, part, title, theirs } = edit
      const { commands, problem } = accept ? effectOf(locked.plan, edit) : { commands: [], problem: null }
      if (problem !== null) refuse('invalid', problem)

      const report = { type: 'editSettled', path: file.path, title, accepted: accept, theirs } as const
      locked.plan = await changePlan(tx, locked, report, caller)
      for (const command of commands) {
        const current =
          command.type === 'edit' ? { ...command, version: versionOf(locked.plan, command.field) } : command
        locked.plan = await changePlan(tx, locked, current, caller)
      }

      const board = ownFiles(locked.plan).find(({ path }) => identityOf(path) === identityOf(file.path))?.content ?? ''
      const ours = splitParts(file.path, board).get(part) ?? ''
      // What the plan had no place for stays in the file, and is proposed again on its own.
      const text = accept && (commands.length === 0 || !saysNoMore(theirs, ours)) ? theirs : ours
      const after = settled(file.tracked, part, board, text, accept && commands.length === 0)
      const files = tracking.files.map((each) => (each === file.tracked ? after : each))
      await storeTracking(tx, planId, { ...tracking, files })
      await refreshInbox(tx, locked)
      return null
    }),
})
