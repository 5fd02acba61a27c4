import { randomUUID } from 'node:crypto'
import type { Command } from '@/lib/engine/plan/decide'
import type { Plan } from '@/lib/engine/plan/plan'
import { Refused } from '@/lib/engine/refusal'
import type { Composed } from '@/lib/formats/publishing/compose'
import { editCommands } from '@/lib/formats/publishing/edit-commands'
import type { IncomingEdit } from '@/lib/formats/publishing/incoming-edits'
import { identityOf } from '@/lib/formats/publishing/tracked-file'
import { contentHash } from './tracking'

export interface WaitingEdit extends IncomingEdit {
  /** Changes with either text, so that a decision is about what the person saw. */
  id: string
  file: Composed
  /** The section's heading, or the frontmatter's key. */
  title: string
}

function titleOf({ part, ours, theirs }: IncomingEdit): string {
  const [first = ''] = (ours || theirs).split('\n')
  if (part.startsWith('section:')) return first.replace(/^#+\s*/, '')
  return part.startsWith('key:') ? first.replace(/:.*/, '') : 'Opening'
}

/** The edits that nobody has decided on, conflicts first. */
export function waitingEdits(composed: Composed[]): WaitingEdit[] {
  return composed
    .flatMap((file) => file.edits.map((edit) => ({ ...edit, file })))
    .filter(({ state }) => state !== 'kept')
    .map((edit) => ({
      ...edit,
      id: contentHash(JSON.stringify([identityOf(edit.file.path), edit.part, edit.ours, edit.theirs])),
      title: titleOf(edit),
    }))
    .sort((a, b) => Number(b.state === 'conflict') - Number(a.state === 'conflict'))
}

/** What accepting an edit would do to the plan, or why it cannot be accepted. */
export function effectOf(plan: Plan, edit: WaitingEdit): { commands: Command[]; problem: string | null } {
  try {
    return { commands: editCommands({ plan, newId: randomUUID }, edit.file.path, edit.file.board, edit), problem: null }
  } catch (error) {
    if (error instanceof Refused) return { commands: [], problem: error.message }
    throw error
  }
}
