import { useCallback, useState, type ReactNode } from 'react'
import { toast } from 'sonner'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import type { CommandInput } from '@/lib/engine/plan/decide'
import type { Refusal } from '@/lib/engine/refusal'
import { OUT_OF_ORDER } from '@/lib/engine/tasks/mark-task'

type MoveCommand = Extract<CommandInput, { type: 'setTaskStatus' | 'tickStep' | 'settleStatus' }>
type Send = (command: MoveCommand, options: { quiet: true }) => Promise<Refusal | null>

/** Sends a command that moves a task. Where earlier tasks are open, the dialog asks before it is sent again. */
export function useMoveTask(send: Send): [move: (command: MoveCommand) => void, dialog: ReactNode] {
  const [asked, setAsked] = useState<{ command: MoveCommand; why: string } | null>(null)
  const move = useCallback(
    (command: MoveCommand) =>
      void send(command, { quiet: true }).then((refusal) => {
        if (refusal?.field === OUT_OF_ORDER) setAsked({ command, why: refusal.message })
        else if (refusal) toast.error(refusal.message)
      }),
    [send],
  )
  const dialog = asked && (
    <ConfirmDialog
      title="Go ahead out of order?"
      description={`${asked.why} Your choice is recorded, and later tasks still wait for everything before them.`}
      confirmLabel="Go ahead"
      onConfirm={() => {
        setAsked(null)
        move({ ...asked.command, outOfOrder: true })
      }}
      onClose={() => setAsked(null)}
    />
  )
  return [move, dialog]
}
