import type { ByUnitField, FileIntent } from '@/lib/engine/artifacts/design'
import { LIMITS } from '@/lib/engine/limits'
import { resolveReferences } from './markdown/escape'

export type UnitField = keyof ByUnitField<never, 'name' | 'stage' | 'dependsOn'> | 'dependencies' | FileIntent

const LABELS: Record<UnitField, RegExp> = {
  goal: /^goals?$/,
  dependencies: /^(?:dependenc(?:y|ies)|depends(?: on)?)$/,
  files: /^files?$/,
  criteria: /^(?:acceptance(?: criteri(?:a|on))?|criteri(?:a|on)|acs?)$/,
  scenarios: /^(?:test )?scenarios?$/,
  create: /^(?:create|add|new)$/,
  modify: /^(?:modify|edit|update|change)$/,
  delete: /^(?:delete|remove)$/,
  test: /^tests?$/,
}
const FIELDS = Object.keys(LABELS) as UnitField[]

const LABELLED = /^([*_]{0,3})([a-z][a-z ]{0,30}(?:\([^()]{0,30}\))?)(?:\1\s?[:：]|[:：]\1|\1$)\s*(.*)$/isu
const NONE = /^[*_(]*(?:(?:none|n\/a|nothing|no dependencies)(?![\w/-]|\.\w)|[-—–]?$)/i

/** "**Goal:** text", with or without bold. `field` is null for a label that means nothing here. */
export function readLabel(text: string): { field: UnitField | null; value: string; isBold: boolean } | null {
  const [, bold, label, value = ''] = LABELLED.exec(text) ?? []
  if (label === undefined) return null
  const name = label.replace(/\(.*/, '').trim().replace(/ +/g, ' ').toLowerCase()
  const field = FIELDS.find((each) => LABELS[each].test(name)) ?? null
  return field === null && !/[:：]/.test(text) ? null : { field, value, isBold: bold !== '' }
}

/** "None", "N/A", a dash or nothing, perhaps with a remark after it. */
export function opensWithNone(value: string): boolean {
  return NONE.test(value)
}

/** The units that a text names: "U1, U2", "Unit 3", "U1–U4". */
export function unitsNamed(text: string): string[] {
  const mentions = text.matchAll(/\bU(?:nits?\s*)?(\d{1,6})[a-z]?\b(?:\s*(?:[-–]|\.\.|to|through)\s*U(\d{1,6})\b)?/gi)
  const numbers = [...mentions].flatMap(([, from, to = from]) => {
    const span = Number(to) - Number(from)
    const isRange = span >= 0 && span < LIMITS.units
    return isRange ? Array.from({ length: span + 1 }, (_, step) => Number(from) + step) : [Number(from), Number(to)]
  })
  return [...new Set(numbers)].map((number) => `U${number}`)
}

/** Paths in backticks, or else apart by commas. A remark in brackets or after a dash is no path, whatever it holds. */
export function readPaths(value: string): string[] {
  if (opensWithNone(value)) return []
  const tokens = value.match(/`[^`]+`|(?<=^|\s)\((?:`[^`]*`|[^()`]){0,500}\)(?!\/)|\s[-—–]\s.*/gs) ?? []
  const spans = tokens.filter((token) => token.startsWith('`')).map((span) => span.slice(1, -1))
  if (spans.length > 0) return spans.map(resolveReferences)
  const bare = tokens.reduce((text, remark) => text.replace(remark, ''), value)
  return bare
    .split(/[,;]| and /)
    .map((path) => path.trim().replace(/^\[(.*)\]\(.*\)$/, '$1'))
    .filter(Boolean)
}
