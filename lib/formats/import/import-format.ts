import { withPlainCheckboxes } from '@/lib/formats/markdown/unwrap'
import { readItems, withoutStatusBoxes, type Item } from './checkbox-items'
import { readOutline, type Outline } from './outline'
import type { Reading } from './reading'
import { readYamlFields, type YamlFields } from './yaml-fields'

/** A planning tool's files. Each is listed in `formats.ts`. */
export interface ImportFormat {
  /** Stored with imported plans and given in JSON, so it never changes. */
  id: string
  name: string
  /** Where its tool keeps plans in a repository, if no other tool keeps them there. */
  place?: RegExp
  /** Null when the file is not of this format. */
  read: (file: PlanFile) => Reading | null
}

/** A file as the formats see it. It is parsed as Markdown only when one of them asks, and then once. */
export class PlanFile {
  readonly text: string
  /** Which of its plans to read, where it holds several. */
  readonly tag: string | undefined
  #outline?: Outline
  #items?: Item[]
  #frontmatter?: YamlFields

  constructor(text: string, tag?: string) {
    this.text = text
    this.tag = tag
  }

  get outline(): Outline {
    return (this.#outline ??= readOutline(withPlainCheckboxes(this.text)))
  }

  get frontmatter(): YamlFields {
    return (this.#frontmatter ??= readYamlFields(this.text.split('\n')))
  }

  /** Its checkboxes. */
  get items(): Item[] {
    return (this.#items ??= withoutStatusBoxes(readItems(this.outline)))
  }

  /** Whether more than this share of its outermost checkboxes pass the test. */
  most(test: (item: Item) => boolean, share = 1 / 2): boolean {
    const outer = this.items.filter(({ parent }) => !parent)
    return outer.filter(test).length > outer.length * share
  }

  hasHeading(test: (text: string) => boolean): boolean {
    return this.outline.lines.some(({ kind, text }) => kind === 'heading' && test(text))
  }

  /** These tasks, with the title and overview that the Markdown gives. */
  reading({ findings = [], ...read }: Pick<Reading, 'tasks'> & Partial<Reading>): Reading {
    const { title, overview, unread, files } = this.outline
    return {
      title,
      overview,
      criteria: [],
      mentions: [...files.values()].flat(),
      findings: [...unread, ...findings],
      ...read,
    }
  }
}
