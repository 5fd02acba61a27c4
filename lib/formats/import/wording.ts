import type { ImportedFile } from '@/lib/engine/import/imported-plan'

export type Meaning = Pick<ImportedFile, 'intent' | 'basis' | 'role'>

const anyOf = (words: string): RegExp => new RegExp(`^(?:${words.trim().split(/\s+/).join('|')})$`)

const CREATES = anyOf('create write generate scaffold build new introduce initialize')
const MODIFIES = anyOf(`update modify edit change refactor fix extend replace patch adjust amend rewrite enhance rework
  revise simplify convert expand bump swap switch tighten improve migrate clean upgrade increase reduce correct
  restructure disable deprecate adapt guard split trim tweak harden`)
const REMOVES = anyOf('delete remove drop')
export const MOVES = anyOf('move rename relocate')
const ADDS = anyOf(`add register wire integrate append insert export wrap mount pass thread inject include enable
  apply expose import`)
/** These say where work is done, and not whether the file is there yet. */
const WORKS = anyOf(`implement define configure set setup put place make populate document extract declare cover
  handle render show store save emit copy port test`)
const READS = anyOf('read see reuse follow mirror check inspect review open consult study reference source use call')
/** A file that follows one of these is the thing itself: "Create the hook use-retry.ts". */
const KINDS = anyOf('module component page template script class service test migration hook model at called named')
const PLACES = anyOf('in inside within at')
const POINTS = anyOf(`per see cf like from using via following mirroring matching reusing against source reference
  ref reuse use uses follow follows mirror mirrors mimic imitate pattern patterns`)
/** What stands in a file by these words is there already: "as defined in", "the pattern in". */
const FOUND = anyOf(`as defined described documented specified listed shown used found done exists lives already
  currently existing pattern patterns example examples like same`)

export const UNKNOWN: Meaning = { intent: 'unknown', basis: 'hint' }
const ASIDE: Meaning = { ...UNKNOWN, role: 'aside' }
const REFERENCE: Meaning = { ...UNKNOWN, role: 'reference' }
const CHANGED: Meaning = { intent: 'modify', basis: 'verb' }

export function isVerb(word: string): boolean {
  return [CREATES, MODIFIES, REMOVES, MOVES, ADDS, WORKS, READS].some((verbs) => verbs.test(word))
}

/** What a verb says of a file, given the two words before that file. Without them the file is its object. */
export function meaningOf(verb: string, before: string = verb, earlier = ''): Meaning {
  const isObject = before === verb
  const isPlace = PLACES.test(before)
  const isGoal = /^(?:to|into)$/.test(before)
  if ((REMOVES.test(verb) || MOVES.test(verb) || verb === 'extract') && before === 'from') return CHANGED
  if (POINTS.test(before) || (isPlace && FOUND.test(earlier)) || (READS.test(verb) && isObject)) return REFERENCE
  if (CREATES.test(verb))
    return before === 'on' ? ASIDE : { intent: 'create', basis: isObject || KINDS.test(before) ? 'verb' : 'hint' }
  if (REMOVES.test(verb) && isObject) return { intent: 'delete', basis: 'verb' }
  if (MODIFIES.test(verb) && (isObject || before === '(' || KINDS.test(before))) return CHANGED
  if ((MODIFIES.test(verb) || REMOVES.test(verb) || MOVES.test(verb)) && isPlace) return CHANGED
  if (verb === 'add' && isObject) return { intent: 'create', basis: 'hint' }
  if (ADDS.test(verb) && isGoal) return CHANGED
  if (READS.test(verb)) return isPlace ? REFERENCE : ASIDE
  return verb !== '' && (isObject || isPlace || isGoal) ? UNKNOWN : ASIDE
}

/** What an order says of the file that it stands under or after, as in "`a.ts` — replace the limit". */
export function meaningOfOrder(text: string): Meaning | null {
  const [verb = '', next = ''] = text.toLowerCase().match(/[a-z]+|`[^`]*`/g) ?? []
  if (/^(?:new|create)$/.test(verb)) return { intent: 'create', basis: /^(?:file|)$/.test(next) ? 'verb' : 'hint' }
  if (REMOVES.test(verb) && /^(?:file|entirely|)$/.test(next)) return { intent: 'delete', basis: 'verb' }
  if (MODIFIES.test(verb) || REMOVES.test(verb) || ADDS.test(verb) || verb === 'rename') return CHANGED
  return CREATES.test(verb) ? { intent: 'create', basis: 'hint' } : null
}

const MAKES =
  /\b(?:new|creat\w+|scaffold\w*|introduc\w+|extract\w*|generat\w+|initiali[sz]\w+|implement|writ(?:e|es|ten)|build|define|set ?up|author|draft|split|mov(?:e|es|ed|ing)|renam\w+|cop(?:y|ies)|port|output\w*|produc(?:e|es)|emits?|sav(?:e|es|ed)|download\w*|propos\w+|suggested|deliverables?|nuev[oa]s?|nov[oa]s?|nouve\w+|neue?[nrs]?|cr[eié]+[ae]r|erstell\w+)\b|(?<!\p{L})(?:нов[ыао]|созда)|新[增建規规しのフ文]|创建|建立|作成|生成|생성|신규|새 /iu
const ADDS_TO =
  /\b(?:add(?:s|ed|ing)?|put|place|document|configure|tests?|specs?|agregar|añadir|adicionar)\b|添加|追加|추가|добав/iu

/** How far these words, which stand around a path, take it to be there already. */
export function presumedBy(...passages: string[]): ImportedFile['presumed'] {
  const words = passages
    .join(' ')
    .replace(/`[^`]*`|[^\s`]+/g, (word) => (/^`|\w\/\w.*\.\w/.test(word.slice(0, 300)) ? '' : word))
  return MAKES.test(words) ? undefined : ADDS_TO.test(words) ? 'weakly' : 'firmly'
}

/** The file, presumed to be there no more firmly than these words allow. */
export function amid(file: ImportedFile, ...passages: string[]): ImportedFile {
  const { presumed, ...rest } = file
  const allowed = presumed && presumedBy(...passages)
  return allowed === 'firmly' ? file : { ...rest, ...(allowed && { presumed: allowed }) }
}
