import type { Wait } from '@/lib/engine/inbox/wait'
import type { Plan } from '@/lib/engine/plan/plan'

export function questionWaits({ interview }: Plan): Wait[] {
  return (interview?.deferred ?? []).flatMap(({ questionId, handed }): Wait[] =>
    handed
      ? [
          {
            kind: 'question',
            id: questionId,
            on: [handed.to.id],
            by: handed.by,
            summary: `asked ${handed.to.name} a question`,
          },
        ]
      : [],
  )
}
