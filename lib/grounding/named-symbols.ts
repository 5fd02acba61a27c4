export interface NamedSymbol {
  name: string
  /** The text says that it is to be added. */
  declaredNew: boolean
}

const FENCE = /^ {0,3}(```|~~~)[^]*?(?:^ {0,3}\1|$(?![^]))/gm
const NOT_CODE = /\bhttps?:\/\/\S+|\S+@\S+/g
const MENTION = /`([^`\n]{1,200})`|(?<![\w$./@-])([a-z_$][\w$]{2,80})(\(\))?(?![\w$/-]|\.\w)/gi
const DOTTED = /^(?:[a-z_$][\w$]*(?:\.|::|#|->))*([a-z_$][\w$]*)(\(.*\))?$/i
const FILE_NAME = /\.[a-z]{1,5}$/
/** camelCase, PascalCase with two humps, snake_case or SHOUTED_CASE. */
const SHAPED_LIKE_CODE = /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|[a-zA-Z\d]_[a-zA-Z\d]/
/** Outside backticks, "GitHub" and "iPhone" are words. */
const UNMISTAKABLE = /^[a-z]{2,}[A-Z][a-z]|[a-zA-Z\d]_[a-zA-Z\d]/

const DECLARING =
  /\b(?:add(?:s|ing)?|creat(?:e|es|ing)|introduc(?:e|es|ing)|defin(?:e|es|ing)|declares?|implements?|extracts?|exposes?|writes?|builds?|new|named|called)\b/gi
/** "Add a call to `x`" declares nothing. */
const POINTS_ELSEWHERE = /\b(?:to|in|into|from|with|using|via|on|by|of|for|that|which|like|beside|after|before)\b/i
const RENAMING = /\b(?:renam\w+\b.*\bto|replac\w+\b.*\b(?:with|by))\s*$/i
const DECLARED_AFTER = /^\s*(?:\(new\b|(?:is|are) new\b|(?:is|are|will be) (?:added|created|introduced)\b)/i
const DECLARED_IN_CODE = /\b(?:function|class|def|fn|func|interface|type|struct|enum|model|const|let|var)\s+([\w$]+)/g
/** What a plan rules out need not be in the code. */
const RULED_OUT = /\b(?:(?:never|not|don[’']t)\s+(?:use|call|import)|avoid(?:\s+(?:using|calling))?)\s+$/i

const SENTENCE_END = /[.!?;]\s|\n/

function isDeclared(before: string, after: string): boolean {
  const sentence = before.split(SENTENCE_END).at(-1) ?? ''
  if (DECLARED_AFTER.test(after) || RENAMING.test(sentence)) return true
  const verb = [...sentence.matchAll(DECLARING)].at(-1)
  return verb !== undefined && !POINTS_ELSEWHERE.test(sentence.slice(verb.index).replace(/`[^`]*`/g, ''))
}

function symbolOf([, ticked, bare, call]: RegExpExecArray): string | null {
  if (bare !== undefined) return call !== undefined || UNMISTAKABLE.test(bare) ? bare : null
  const [whole = '', name, parentheses] = DOTTED.exec(ticked?.trim() ?? '') ?? []
  if (name === undefined || name.length < 3) return null
  return parentheses !== undefined || (SHAPED_LIKE_CODE.test(name) && !FILE_NAME.test(whole)) ? name : null
}

/** The code symbols that some passages name, in order. Code blocks and diagrams are sketches, and name none. */
export function namedSymbols(passages: string[]): NamedSymbol[] {
  const named = new Set<string>()
  const declared = new Set<string>()
  for (const passage of passages) {
    for (const [block] of passage.matchAll(FENCE)) {
      for (const [, name = ''] of block.matchAll(DECLARED_IN_CODE)) declared.add(name)
    }
    const prose = passage
      .replace(FENCE, '\n')
      .replace(/\S+/g, (word) => (word.length > 200 ? '' : word.replace(NOT_CODE, '')))
    for (const mention of prose.matchAll(MENTION)) {
      const name = symbolOf(mention)
      if (name === null) continue
      const end = mention.index + mention[0].length
      const before = prose.slice(Math.max(0, mention.index - 200), mention.index)
      if (!RULED_OUT.test(before)) named.add(name)
      if (isDeclared(before, prose.slice(end, end + 30))) declared.add(name)
    }
  }
  return [...named].map((name) => ({ name, declaredNew: declared.has(name) }))
}

const MEMBER = /(?<![\w$./@-])(`?)([A-Z][\w$]{1,80})(?:\.|::|#)([a-zA-Z_$][\w$]{1,80})(\([^()\n]{0,200}\))?`?/g
const RELYING = /\b(?:exist\w*|already|current|reus\w+|us(?:e|es|ing)|call\w*|via|through|rel(?:y|ies|ying))\b/i

export interface NamedMember {
  owner: string
  member: string
  declaredNew: boolean
  /** Its sentence takes it to be there. */
  isReliedOn: boolean
}

/** The names that stand with no receiver in a passage's code blocks, as a method or a field does where it is defined. */
export function sketchedNames(passage: string): string[] {
  return (passage.match(FENCE) ?? []).flatMap((block) => block.match(/(?<![\w$.>:])[a-z_$][\w$]*/gi) ?? [])
}

/** The members of classes that a passage names, such as `Share.isExpired()`. */
export function namedMembers(passage: string): NamedMember[] {
  const prose = passage.replace(FENCE, '\n')
  return [...prose.matchAll(MEMBER)].flatMap(
    ({ 0: mention, 1: tick, 2: owner = '', 3: member = '', 4: call, index }) => {
      // Share.ts and Node.js name no member.
      if (call === undefined && !(tick && SHAPED_LIKE_CODE.test(member))) return []
      const before = prose.slice(Math.max(0, index - 200), index)
      const after = prose.slice(index + mention.length, index + mention.length + 200)
      const sentence = `${before.split(SENTENCE_END).at(-1)} ${after.split(SENTENCE_END)[0]}`
      return { owner, member, declaredNew: isDeclared(before, after), isReliedOn: RELYING.test(sentence) }
    },
  )
}
