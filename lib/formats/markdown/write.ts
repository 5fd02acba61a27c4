import { stringify } from 'yaml'

function frontmatter(fields: Record<string, unknown>): string {
  // Every value stays on its line, and reads the same to YAML 1.1 parsers, which take `no` for false.
  const yaml = stringify(fields, {
    lineWidth: 0,
    blockQuote: false,
    singleQuote: false,
    doubleQuotedAsJSON: true,
    aliasDuplicateObjects: false,
    compat: 'yaml-1.1',
  })
  const printable = yaml.replace(/[\x7f-\x9f]/g, (control) => `\\x${control.charCodeAt(0).toString(16)}`)
  return `---\n${printable}---`
}

export function paragraphs(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n')
}

export function bullets(items: string[]): string {
  return items.map((item) => `- ${item}`).join('\n')
}

/** Left out when it has no body, unless `otherwise` says what stands in its place. */
export function section(heading: string, body: string, otherwise?: string): string {
  return body === '' && otherwise === undefined ? '' : paragraphs(`## ${heading}`, body || otherwise)
}

export function markdownFile(fields: Record<string, unknown>, title: string, sections: string[]): string {
  return `${paragraphs(frontmatter(fields), `# ${title}`, ...sections)}\n`
}
