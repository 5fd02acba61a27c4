'use client'

import { InboxIcon } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import type { ReadOutput } from '@/app/api/read/reads'
import { DecisionForm } from '@/components/plan/gates/decision-form'
import { Reason } from '@/components/plan/gates/gate-banners'
import { RunEvidence } from '@/components/plan/gates/run-evidence'
import { useWorkspace } from '@/components/shell/use-workspace'
import { EmptyState } from '@/components/ui/empty-state'
import { Notice } from '@/components/ui/notice'
import { PageHeader } from '@/components/ui/page-header'
import { Section } from '@/components/ui/section'
import { Time } from '@/components/ui/time'
import { paths } from '@/lib/client/paths'
import { useLoaded } from '@/lib/client/use-read'
import { GATE_RULES } from '@/lib/engine/gates/gate'

type Item = ReadOutput<'inbox'>['items'][number]

function PlanLink({ plan }: Pick<Item, 'plan'>): ReactNode {
  const { slug } = useWorkspace()
  return (
    <Link href={paths.plan(slug, plan.key)} className="font-medium wrap-anywhere hover:underline">
      <span className="mr-2 font-mono text-xs font-normal text-muted">{plan.key}</span>
      {plan.title}
    </Link>
  )
}

function Request({ item: { plan, justification, gate, block } }: { item: Item }): ReactNode {
  const { slug } = useWorkspace()
  return (
    <article aria-label={`Justification for ${plan.title}`} className="grid rounded-xl border lg:grid-cols-2">
      <div className="min-w-0 space-y-3 p-4">
        <h2>
          <PlanLink plan={plan} />
        </h2>
        <p className="text-muted">
          <span className="font-medium text-ink">{justification.author.name}</span> asked <Time at={justification.at} />{' '}
          to skip {GATE_RULES[justification.gate].name}. {block}
        </p>
        <Reason>{justification.reason}</Reason>
        <DecisionForm planId={plan.id} justification={justification} gate={gate} />
      </div>
      <div className="min-w-0 space-y-3 border-t p-4 lg:border-t-0 lg:border-l">
        {gate.status !== 'checked' && (
          <Notice>
            {gate.last
              ? 'The check has not finished on the plan as it stands. This is an earlier result.'
              : 'The check has not run, so there is no evidence.'}
          </Notice>
        )}
        {gate.last && (
          <RunEvidence
            compact
            planId={plan.id}
            runId={gate.last.runId}
            workspace={slug}
            repositoryId={plan.repositoryId}
          />
        )}
      </div>
    </article>
  )
}

export function Inbox(): ReactNode {
  const { slug: workspace } = useWorkspace()
  const { items, sent } = useLoaded('inbox', { workspace })
  return (
    <>
      <PageHeader title="Inbox" />
      <div className="mx-auto w-full max-w-6xl space-y-6 p-4">
        {items.length === 0 && (
          <EmptyState icon={InboxIcon} title="Nothing waits for you">
            When a teammate asks to skip a mandatory gate, you decide here, beside the evidence.
          </EmptyState>
        )}
        {items.map((item) => (
          <Request key={item.justification.id} item={item} />
        ))}
        {sent.length > 0 && (
          <Section title="Yours, waiting for a teammate">
            <ul className="divide-y rounded-lg border">
              {sent.map(({ plan, justification }) => (
                <li key={justification.id} className="flex justify-between gap-3 p-3">
                  <PlanLink plan={plan} />
                  <Time at={justification.at} className="shrink-0 text-xs text-muted" />
                </li>
              ))}
            </ul>
          </Section>
        )}
      </div>
    </>
  )
}
