import { useState, type ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { useViewLink } from '@/components/plan/use-view-link'
import { Button } from '@/components/ui/button'
import { Link } from '@/components/ui/link'
import { Notice } from '@/components/ui/notice'
import { Time } from '@/components/ui/time'
import { whyCannotDecide } from '@/lib/engine/gates/approval'
import { enforcementOf, GATE_RULES, GATES, type GateId, type Justification } from '@/lib/engine/gates/gate'
import { gatesInReach, isSettled, lapsedJustification } from '@/lib/engine/gates/standing'
import { nameFor } from '@/lib/engine/inbox/told-to'
import { capitalised } from '@/lib/text/wording'
import { DecisionForm } from './decision-form'
import { JustifyDialog } from './justify-dialog'

export function Reason({ children }: { children: string }): ReactNode {
  return (
    <blockquote
      tabIndex={0}
      className="max-h-40 overflow-y-auto border-l-2 border-line-strong pl-3 wrap-anywhere whitespace-pre-wrap"
    >
      {children}
    </blockquote>
  )
}

function Pending({ justification }: { justification: Justification }): ReactNode {
  const { plan, rules, me, canEdit, send } = usePlan()
  const { id, gate, author, at, reason } = justification
  const obstacle = whyCannotDecide(plan, justification, me.id, rules)
  const someoneCan = rules.approverIds.some(
    (personId) => whyCannotDecide(plan, justification, personId, rules) === null,
  )
  const withdraw = canEdit && author.id === me.id && (
    <Button size="sm" onClick={() => void send({ type: 'withdrawJustification', justificationId: id })}>
      Withdraw
    </Button>
  )
  return (
    <Notice
      tone="warn"
      title={
        <>
          {capitalised(nameFor(me.name, author.name))} asked <Time at={at} /> to override the {GATE_RULES[gate].name}
        </>
      }
      actions={withdraw}
    >
      <Reason>{reason}</Reason>
      {!someoneCan && (
        <p>Nobody else here can approve it. An admin can invite a member, or allow self-approval in the settings.</p>
      )}
      {someoneCan && obstacle && <p>{obstacle}</p>}
      {!obstacle && <DecisionForm key={id} justification={justification} />}
    </Notice>
  )
}

function titleOf({ gate, author, status, decision }: Justification, reader: string): ReactNode {
  const asker = nameFor(reader, author.name)
  const { name } = GATE_RULES[gate]
  if (status === 'void' || !decision) {
    const approval = decision ? `, approved by ${nameFor(reader, decision.by.name)},` : ''
    return `${author.name === reader ? 'Your' : `${asker}’s`} override of the ${name}${approval} no longer applies: the plan changed, or the check was reset`
  }
  const who = decision.selfApproved
    ? `self-approved by ${asker}`
    : `asked by ${asker}, ${status} by ${nameFor(reader, decision.by.name)}`
  return (
    <>
      {status === 'approved' ? `The ${name} was overridden` : `The ${name} was not overridden`}: {who},{' '}
      <Time exact at={decision.at} />
    </>
  )
}

/** A justification that was approved, rejected or voided. Its author can send the reason of the last two again. */
export function Outcome({ justification }: { justification: Justification }): ReactNode {
  const { plan, me, canEdit } = usePlan()
  const [isAsking, setAsking] = useState(false)
  const { gate, author, reason, status, decision } = justification
  const isMine = canEdit && status !== 'approved' && author.id === me.id
  const sendAgain = gatesInReach(plan).includes(gate) ? (
    <Button size="sm" onClick={() => setAsking(true)}>
      Edit and send again
    </Button>
  ) : (
    <p className="text-xs text-muted">You can send it again once the plan is back at this check.</p>
  )
  return (
    <Notice tone="warn" title={titleOf(justification, me.name)} actions={isMine && sendAgain}>
      {isAsking && <JustifyDialog gate={gate} onClose={() => setAsking(false)} />}
      <Reason>{reason}</Reason>
      {decision?.comment && (
        <p>
          {decision.by.name}: {decision.comment}
        </p>
      )}
    </Notice>
  )
}

function GateBanner({ gate }: { gate: GateId }): ReactNode {
  const { plan, rules } = usePlan()
  const linkTo = useViewLink()
  const { status, skip, last } = plan.gates[gate]
  const { name } = GATE_RULES[gate]
  const settled = isSettled(plan, gate, rules.policy)
  const justification = plan.justifications.findLast((candidate) => candidate.gate === gate)

  if (justification?.status === 'pending') return <Pending justification={justification} />
  const outcome = justification?.status === 'approved' ? justification : lapsedJustification(plan, gate, rules.policy)
  if (outcome) return <Outcome justification={outcome} />
  if (skip && !skip.imported && enforcementOf(gate, rules.policy) !== 'advisory') {
    return (
      <Notice tone="warn" title="The design may conflict with the code">
        <p>
          {skip.by.name} skipped the {name} <Time at={skip.at} />.
        </p>
      </Notice>
    )
  }
  // A later result speaks for the plan, so only the latest one warns.
  const isLatest = GATES.findLast((each) => plan.gates[each].status === 'checked') === gate
  if (!isLatest || !settled || status !== 'checked' || !last || (last.confidence !== 'LOW' && !last.degraded))
    return null
  const finding =
    last.refutedClaims > 0
      ? 'found wrong paths in the Design'
      : last.degraded
        ? 'gave only a partial result'
        : 'found nothing like this in the repository'
  return (
    <Notice tone="warn">
      <p>
        The {name} {finding}.{' '}
        <Link className="underline" href={`${linkTo('evidence')}?gate=${gate}`}>
          See the evidence
        </Link>
      </p>
    </Notice>
  )
}

/** What everyone who opens the plan must know about its gates. */
export function GateBanners(): ReactNode {
  return GATES.map((gate) => <GateBanner key={gate} gate={gate} />)
}
