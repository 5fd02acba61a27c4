/** A notice as every chat shows it. `text` holds what people typed, and must stay text; `link` is ours. */
export interface Notice {
  heading: Line
  lines: Line[]
}

export interface Line {
  text: string
  link?: { label: string; url: string }
}

const MOST_LINES = 10
const LINE_CHARACTERS = 300
const DISCORD_CHARACTERS = 2_000
const DISCORD_SUPPRESS_EMBEDS = 4
const ZERO_WIDTH_SPACE = '\u200B'

function oneLine(text: string): string {
  const characters = Array.from(text.replace(/\s+/g, ' '))
  return characters.slice(0, LINE_CHARACTERS).join('') + (characters.length > LINE_CHARACTERS ? '…' : '')
}

function firstLines(lines: Line[], count = MOST_LINES): Line[] {
  return lines.length > count ? [...lines.slice(0, count), { text: `and ${lines.length - count} more` }] : lines
}

/** Slack reads `<…>` as a link or a mention, and other chats that take its form read `@name` as one. */
function slackText(text: string): string {
  return oneLine(text)
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replaceAll('@', `@${ZERO_WIDTH_SPACE}`)
}

export function slackMessage({ heading: { text, link }, lines }: Notice): object {
  const heading = link ? `<${link.url}|${link.label} ${slackText(text)}>` : slackText(text)
  const rest = firstLines(lines).map(
    (line) => slackText(line.text) + (line.link ? ` · <${line.link.url}|${line.link.label}>` : ''),
  )
  return { text: [heading, ...rest].join('\n') }
}

/** A backslash turns off Markdown, mentions, emoji codes and bare links alike. */
function discordText(text: string): string {
  return oneLine(text).replace(/[\\*_~`|<>[\]()#@:-]/g, '\\$&')
}

function discordLink({ label, url }: NonNullable<Line['link']>): string {
  return `[${label}](<${url}>)`
}

export function discordMessage({ heading: { text, link }, lines }: Notice): object {
  const heading = link ? `${discordLink(link)} ${discordText(text)}` : discordText(text)
  const contentWith = (count: number): string =>
    [
      heading,
      ...firstLines(lines, count).map(
        (line) => discordText(line.text) + (line.link ? ` · ${discordLink(line.link)}` : ''),
      ),
    ].join('\n')
  let count = MOST_LINES
  while (count > 0 && contentWith(count).length > DISCORD_CHARACTERS) count--
  return { content: contentWith(count), allowed_mentions: { parse: [] }, flags: DISCORD_SUPPRESS_EMBEDS }
}

/** Unlike a TextBlock, a TextRun reads no Markdown. It does read `{{DATE(…)}}`. */
function teamsText(text: string): object {
  return { type: 'TextRun', text: oneLine(text).replaceAll('{{', `{${ZERO_WIDTH_SPACE}{`) }
}

function teamsLink({ label, url }: NonNullable<Line['link']>): object {
  return { type: 'TextRun', text: label, color: 'accent', selectAction: { type: 'Action.OpenUrl', url } }
}

/** Teams Workflows takes only an Adaptive Card. It names no entities, so it can mention nobody. */
export function teamsMessage({ heading, lines }: Notice): object {
  const title = heading.link ? [teamsLink(heading.link), teamsText(` ${heading.text}`)] : [teamsText(heading.text)]
  const rows = [
    title.map((run) => ({ ...run, weight: 'bolder' })),
    ...firstLines(lines).map(({ text, link }) =>
      link ? [teamsText(text), teamsText(' · '), teamsLink(link)] : [teamsText(text)],
    ),
  ]
  const content = {
    $schema: 'http://adaptivecards.io/schemas/adaptive-card.json',
    type: 'AdaptiveCard',
    version: '1.2',
    body: rows.map((inlines) => ({ type: 'RichTextBlock', inlines })),
  }
  return {
    type: 'message',
    attachments: [{ contentType: 'application/vnd.microsoft.card.adaptive', contentUrl: null, content }],
  }
}
