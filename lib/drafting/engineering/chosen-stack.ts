import { STOP_WORDS } from '@/lib/text/word-lists'
import { wordsOf } from '@/lib/text/words'
import type { Area } from '@/lib/engine/engineering/areas'
import { CATALOGUE, mentionsIn } from '@/lib/engine/engineering/catalogue/catalogue'
import { BROWSER_ONLY, LAYOUTS, type Layout } from '@/lib/engine/engineering/catalogue/layouts'
import type { Option } from '@/lib/engine/engineering/catalogue/option'
import { sentencesIn } from '@/lib/engine/engineering/cues'
import { decisionLabel, type ProposedDecision } from '@/lib/engine/engineering/engineering'
import { hasBackend, interviewOf } from '@/lib/engine/interview/questions'
import type { Plan } from '@/lib/engine/plan/plan'

const NAMED_TOOL =
  /\b(?:with|from|using|through|such as(?: that of)?|[Uu]se) ([A-Z][\w.’-]*\w(?: [A-Z]\w+| own \w+(?: server)?)?)/

/** How an area is settled. */
export interface Choice {
  /** Null when someone worded a choice that the catalogue lacks. */
  option: Option | null
  tool: string | null
  text: string
  /** Such as "DEC-002" or "the survey". */
  source: string
  /** Why it had to be decided. */
  context?: string
}
export type Choices = Partial<Record<Area, Choice>>

/** An edit may have changed what a decision says, so its words count and not what was first proposed. */
function decided(decision: ProposedDecision): Choice {
  const { choice: text, matter } = decision
  const named = mentionsIn(text).filter(({ option, avoided }) => option?.area === matter && !avoided)
  const option = CATALOGUE.find(({ choice }) => text.startsWith(choice)) ?? named[0]?.option ?? null
  const brand = named.find(({ isBrand }) => isBrand)?.words
  const isOwnWording = option?.choice === text.replace(/\.$/, '')
  const tool = brand ?? (isOwnWording ? null : (NAMED_TOOL.exec(text)?.[1] ?? null))
  return { option, tool, text, source: decisionLabel(decision), context: decision.context }
}

/** The approved decisions and, for an area that has no decision at all, what people themselves named with confidence. */
export function choicesOf(plan: Plan): Choices {
  const choices: Choices = {}
  const decisions = plan.engineering?.decisions ?? []
  const answers = interviewOf(plan).answers.filter(
    ({ topic, certainty }) => certainty === 'confident' && topic !== 'problem' && topic !== 'decisionAlternatives',
  )
  for (const text of [plan.request, ...answers.map((answer) => answer.text)].flatMap(sentencesIn)) {
    for (const { option, words, isBrand, avoided } of mentionsIn(text)) {
      const area = option?.area ?? 'back-end'
      if (avoided || decisions.some(({ matter }) => matter === area) || choices[area]?.option) continue
      const tool = isBrand ? words : null
      const said = option
        ? `${option.choice}${tool ? `, ${option.tools?.lead ?? 'with'} ${tool}` : ''}.`
        : `Build it in ${words}.`
      choices[area] = { option, tool, text: said, source: 'your own words' }
    }
  }
  for (const decision of decisions) {
    if (decision.matter !== 'success-criteria' && decision.verdict?.approved)
      choices[decision.matter] = decided(decision)
  }
  return choices
}

/** Null while no stack is chosen, or the chosen one's conventions are unknown. */
export function layoutOf(plan: Plan, choices: Choices): Layout | null {
  const backEnd = choices['back-end']
  if (!backEnd) return choices['front-end'] && !hasBackend(interviewOf(plan)) ? BROWSER_ONLY : null
  const inWords = (text: string): Layout | undefined => LAYOUTS.find(({ words }) => words.test(text))
  return inWords(`with ${backEnd.tool ?? ''}`) ?? inWords(backEnd.text) ?? null
}

/** Up to three words that can name a file in any language. */
export function fileWords(text: string): string[] {
  const words = wordsOf(text.normalize('NFD').replace(/\p{M}|['’]/gu, '')).map((word) => word.toLowerCase())
  return words.filter((word) => /^[a-z][a-z\d]*$/.test(word) && !STOP_WORDS.has(word)).slice(0, 3)
}

/** Fills in a layout's paths for one product. */
export function pathMaker(product: string, createdAt: string): (template: string, name: string[]) => string {
  const app = fileWords(product).length > 0 ? fileWords(product) : ['core']
  const pascal = (words: string[]): string => words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('')
  return (template, name) => {
    const values: Partial<Record<string, string>> = {
      name: name.join('-'),
      name_: name.join('_'),
      Name: pascal(name),
      app_: app.join('_'),
      App: pascal(app),
      time: createdAt.replace(/\D/g, '').slice(0, 14),
    }
    return template.replace(/\{(\w+)\}/g, (whole, key: string) => values[key] ?? whole)
  }
}
