import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { TextDiff } from '@/components/ui/text-diff'
import { ARTIFACT_NAMES } from '@/lib/engine/plan/phases'
import type { Draft } from '@/lib/engine/plan/plan'
import { artifactMarkdown } from '@/lib/formats/artifact-markdown'
import { usePlan } from './plan-context'

export function DraftProposal({ draft: { kind, artifact } }: { draft: Draft }): ReactNode {
  const { plan, send } = usePlan()
  const settle = (accept: boolean): void => void send({ type: 'settleProposal', kind, accept })
  const actions = (
    <>
      <Button size="sm" onClick={() => settle(true)}>
        Use the new draft
      </Button>
      <Button size="sm" onClick={() => settle(false)}>
        Keep what we have
      </Button>
    </>
  )
  return (
    <Notice title={`A new draft would change the ${ARTIFACT_NAMES[kind]} like this`} actions={actions}>
      <TextDiff before={artifactMarkdown(plan, kind)} after={artifactMarkdown({ ...plan, [kind]: artifact }, kind)} />
    </Notice>
  )
}
