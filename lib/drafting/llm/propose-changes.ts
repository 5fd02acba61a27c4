import { unitLabel } from '@/lib/engine/artifacts/design'
import { findSubject, WHOLE_PLAN } from '@/lib/engine/comments/subject'
import { MATTERS } from '@/lib/engine/engineering/areas'
import { isBlank } from '@/lib/engine/limits'
import { DESIGN_TEXTS, type Suggestion } from '@/lib/engine/llm/suggestion'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Answer, AnswerTo, ClaimedCitation } from './answers'
import { critiqueSubjects } from './instructions'

export interface Proposed extends Pick<Suggestion, 'title' | 'change'> {
  why?: string
  citations?: ClaimedCitation[]
}

function designChanges(plan: Plan, answer: AnswerTo<'design'>, newId: () => string): Proposed[] {
  const present = new Map((plan.design?.units ?? []).map((unit) => [unitLabel(unit), unit]))
  const known = new Map([...present].map(([label, { id }]) => [label, { id, label }]))
  const units = answer.units.map((unit) => {
    const identity = known.get(unit.label) ?? { id: newId(), label: unit.name }
    known.set(unit.label, identity)
    return { ...unit, id: identity.id }
  })
  return [
    ...DESIGN_TEXTS.filter((field) => !isBlank(answer[field])).map((field, index): Proposed => ({
      title: findSubject(plan, { kind: 'section', id: `design.${field}` })?.about ?? field,
      change: { kind: 'text', field, text: answer[field] },
      citations: index === 0 ? answer.citations : [],
    })),
    ...units.map(({ label, citations, dependsOn, criteria, ...unit }): Proposed => ({
      title: present.has(label) ? `${label} ${unit.name}` : `New unit: ${unit.name}`,
      change: {
        kind: 'unit',
        isNew: !present.has(label),
        unit: {
          ...unit,
          dependsOn: [...known].filter(([other]) => other !== label && dependsOn.includes(other)).map(([, to]) => to),
          criteria: [...new Set(criteria)],
        },
      },
      citations,
    })),
    ...answer.unitsToRemove.flatMap(({ label, why }): Proposed[] => {
      const unit = present.get(label)
      return unit ? [{ title: `Remove ${label} ${unit.name}`, why, change: { kind: 'removal', unitId: unit.id } }] : []
    }),
    ...answer.alternatives.map((other): Proposed => ({
      title: `Alternative: ${other.name}`,
      change: { kind: 'alternative', ...other },
    })),
  ]
}

/** Splits an answer into what can be accepted one at a time. */
export function proposeChanges(plan: Plan, answer: Answer, newId: () => string): Proposed[] {
  if ('units' in answer) return designChanges(plan, answer, newId)
  if ('questions' in answer) {
    return answer.questions.map(({ question: asked, ...rest }) => {
      const question = asked.replace(/\s+/g, ' ').trim()
      return { ...rest, title: question, change: { kind: 'question', question } }
    })
  }
  if ('recommendations' in answer) {
    return answer.recommendations.map(({ citations, ...rest }) => ({
      title: MATTERS[rest.matter].name,
      change: { kind: 'recommendation', ...rest },
      citations,
    }))
  }
  const subjects = critiqueSubjects(plan)
  return answer.critiques.map(({ role, about, text, citations }) => {
    const subject = subjects.get(about) ?? WHOLE_PLAN
    const title = `${role}: ${findSubject(plan, subject)?.about ?? about}`
    return { title, change: { kind: 'critique', subject, role, text }, citations }
  })
}
