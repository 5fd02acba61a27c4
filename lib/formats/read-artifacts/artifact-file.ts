import { NOT_GIVEN } from '@/lib/formats/artifact-markdown'
import { unescaped } from '@/lib/formats/markdown/escape'
import { readFrontmatter } from '@/lib/formats/markdown/frontmatter'
import type { Line } from '@/lib/formats/markdown/parse'
import { checkLimitsEarly } from '@/lib/formats/plan-limits'
import { sectionsOf, type Section } from '@/lib/formats/read-plan'

/** Any artifact's file. Names of fields and sections are matched in any letter case. */
export interface ArtifactFile {
  /** A frontmatter value of any shape. */
  value: (name: string) => unknown
  /** A frontmatter value as trimmed text; empty when there is none. */
  field: (name: string) => string
  has: (section: string) => boolean
  lines: (section: string) => Line[]
  prose: (section: string) => string
  /** As `prose`, but empty where the file says that it is not given yet. */
  requiredProse: (section: string) => string
  /** The bullets of a section as they were typed, with wrapped lines joined. */
  bullets: (section: string) => string[]
  list: (section: string) => string[]
}

export function folded(name: string): string {
  return name.toLowerCase().replace(/[-_\s]/g, '')
}

function bulletsOf(lines: Line[]): string[] {
  const items: string[] = []
  for (const { kind, text } of lines) {
    if (kind === 'item') items.push(text)
    else if (kind === 'more' && items.length > 0) items.push(`${items.pop() ?? ''} ${text}`)
  }
  return items
}

/** Throws `Refused`, naming the line, for broken YAML or a file past a limit. */
export function openArtifact(text: string): ArtifactFile {
  const clean = text.replace(/^\uFEFF+/, '').replace(/\r+\n|\r/g, '\n')
  const frontmatter = readFrontmatter(clean)
  const body = (frontmatter?.body ?? clean).replaceAll('\u00A0', ' ')
  checkLimitsEarly(body)
  const sections = sectionsOf(body, 2)
  const named = (name: string): Section | undefined =>
    sections.find((section) => section.name === name.toLowerCase()) ??
    sections.find((section) => section.name.startsWith(`${name.toLowerCase()} (`))
  const value = (name: string): unknown => frontmatter?.fields.get(folded(name))
  const lines = (name: string): Line[] => named(name)?.lines() ?? []
  const prose = (name: string): string => named(name)?.prose() ?? ''
  return {
    value,
    field(name) {
      const found = value(name)
      return typeof found === 'string' ? found.trim().replace(/^(?:null|~)$/i, '') : ''
    },
    has: (name) => named(name) !== undefined,
    lines,
    prose,
    requiredProse: (name) => (prose(name) === NOT_GIVEN && lines(name)[0]?.text === NOT_GIVEN ? '' : prose(name)),
    bullets: (name) => bulletsOf(lines(name)),
    list: (name) => bulletsOf(lines(name)).map(unescaped),
  }
}
