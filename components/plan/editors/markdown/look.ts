import { HighlightStyle, syntaxHighlighting } from '@codemirror/language'
import { Decoration, EditorView } from '@codemirror/view'
import { tags } from '@lezer/highlight'

const colour = (name: string): string => `var(--color-${name})`

const SEVERITIES = { error: 'bad', warning: 'warn', info: 'muted' }
/** Each has a shape of its own, so that colour is not all that tells them apart. */
const SHAPES = { error: 'none', warning: 'polygon(50% 0, 100% 100%, 0 100%)', info: 'circle(35%)' }

const marks = Object.entries(SEVERITIES).flatMap(([severity, name]): [string, Record<string, string>][] => [
  [
    `.cm-lint-marker-${severity}`,
    { content: 'normal', background: colour(name), clipPath: SHAPES[severity as keyof typeof SHAPES] },
  ],
  [`.cm-diagnostic-${severity}`, { borderLeft: `2px solid ${colour(name)}` }],
  [
    `.cm-lintRange-${severity}`,
    {
      backgroundImage: 'none',
      textDecoration: severity === 'info' ? 'none' : `underline wavy ${colour(name)} 1px`,
      textUnderlineOffset: '3px',
    },
  ],
])

/** A long item wraps under its own first word, so that the nesting stays plain. */
const hangingItems = EditorView.decorations.compute(['doc'], ({ doc }) => {
  const items = [...doc.toString().matchAll(/^ *[-+*] /gm)].map(({ 0: { length }, index }) => {
    const style = `padding-left: calc(0.75rem + ${length}ch); text-indent: -${length}ch`
    return Decoration.line({ attributes: { style } }).range(index)
  })
  return Decoration.set(items)
})

/** The product's own colours, each of which follows the light or dark theme by itself. */
export const look = [
  hangingItems,
  EditorView.theme({
    '&': { maxHeight: '55vh', color: colour('ink'), fontSize: 'var(--text-xs)' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { fontFamily: 'var(--font-mono)', lineHeight: '1.25rem' },
    '.cm-content': { padding: '0.5rem 0', caretColor: colour('ink') },
    '.cm-line': { padding: '0 0.75rem' },
    '.cm-gutters': { background: colour('sunken'), color: colour('muted'), borderRight: `1px solid ${colour('line')}` },
    '.cm-gutter-lint': { width: '1rem' },
    '.cm-gutter-lint .cm-gutterElement': { padding: '0.3rem 0 0 0.375rem' },
    '.cm-lint-marker': { width: '0.625rem', height: '0.625rem' },
    '.cm-snippetField': { background: colour('accent-soft') },
    '.cm-tooltip': {
      background: colour('raised'),
      color: colour('ink'),
      border: `1px solid ${colour('line')}`,
      borderRadius: '0.5rem',
      boxShadow: 'var(--shadow-pop)',
      overflow: 'hidden',
    },
    '.cm-diagnostic': { maxWidth: '28rem', padding: '0.375rem 0.625rem', fontFamily: 'var(--font-sans)' },
    '.cm-tooltip.cm-tooltip-autocomplete > ul': {
      padding: '0.25rem',
      maxHeight: '15rem',
      fontFamily: 'var(--font-mono)',
    },
    '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '0.25rem 0.5rem', borderRadius: '0.25rem' },
    '.cm-tooltip.cm-tooltip-autocomplete > ul > li:hover, .cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]':
      {
        background: colour('hover'),
        color: colour('ink'),
      },
    ...Object.fromEntries(marks),
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.heading, color: colour('accent'), fontWeight: '600' },
      { tag: tags.strong, fontWeight: '600' },
      { tag: tags.emphasis, fontStyle: 'italic' },
      { tag: [tags.monospace, tags.url], color: colour('code-name') },
      { tag: [tags.processingInstruction, tags.quote], color: colour('muted'), fontWeight: '400' },
    ]),
  ),
]
