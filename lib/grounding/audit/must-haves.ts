import { createContext, Script } from 'node:vm'
import { shortened } from '@/lib/text/wording'
import { fileFinding, type AuditFinding, type MustHave } from '@/lib/engine/import/imported-plan'
import type { AuditSource } from './audit-source'

const PATTERN_MS = 500
const ALL_PATTERNS_MS = 3_000
const MOST_CHECKED = 200
const search = new Script('texts.some((text) => pattern.test(text))')

/** Null when the pattern, which is the plan's own and may backtrack for ever, had to be stopped. */
function matches(source: string, text: string): boolean | null {
  // A pattern is written before the code, and can only guess between mark-spam and mark_spam.
  const texts = [text, text.replaceAll('_', '-'), text.replaceAll('-', '_')]
  if (texts.some((each) => each.includes(source))) return true
  let pattern: RegExp
  try {
    // A link often spans lines, as in "fetch.*api/orders".
    pattern = new RegExp(source, 's')
  } catch {
    return false
  }
  try {
    return search.runInContext(createContext({ pattern, texts }), { timeout: PATTERN_MS }) === true
  } catch {
    return null
  }
}

/** A promise that is not kept is an error once the plan is done, and until then only work that remains. */
export async function checkMustHaves(
  mustHaves: MustHave[],
  isDone: boolean,
  source: AuditSource,
): Promise<AuditFinding[]> {
  const findings: AuditFinding[] = []
  const missing = new Set<string>()
  let spentMs = 0
  for (const [index, { line, path, pattern, to, isToRoute }] of mustHaves.entries()) {
    const warn = (message: string): number =>
      findings.push(fileFinding(path, 'warning', 'unmet-must-have', line, message))
    const unmet = (what: string): number =>
      isDone
        ? findings.push(fileFinding(path, 'error', 'unmet-must-have', line, `The plan is done, but ${what}.`))
        : warn(`Not met yet: ${what}.`)
    if (index >= MOST_CHECKED || spentMs > ALL_PATTERNS_MS) {
      warn('The must-haves from here on were not checked: there are too many, or their patterns are too slow.')
      break
    }
    const places = source.endingIn(path)
    if (places.length === 0 && !missing.has(path)) unmet(`${path} does not exist`)
    if (places.length === 0) missing.add(path)
    if (places.length === 0 || pattern === null) continue

    const files = places.includes(path) ? [path] : places.slice(0, 5)
    const results: (boolean | null)[] = []
    for (const file of [...files, ...(to === null ? [] : source.endingIn(to).slice(0, 1))]) {
      const text = results.some((result) => result !== false) ? null : await source.read(file)
      const started = performance.now()
      if (text !== null) results.push(matches(pattern, text))
      spentMs += performance.now() - started
    }
    const shown = shortened(pattern, 80)
    if (results.includes(null)) {
      warn(`The pattern “${shown}” took too long, so ${path} was not checked. Simplify it.`)
    } else if (results.length > 0 && !results.includes(true)) {
      const lack = `${path} has nothing that matches “${shown}”`
      if (isDone && isToRoute) warn(`${lack}. That is fine if it builds the address another way.`)
      else unmet(lack)
    }
  }
  return findings
}
