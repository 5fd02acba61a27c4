import { clsx } from 'clsx'
import type { Element } from 'hast'
import type { ReactNode } from 'react'
import ReactMarkdown, { type Components } from 'react-markdown'
import rehypeSanitize from 'rehype-sanitize'
import remarkFrontmatter from 'remark-frontmatter'
import remarkGfm from 'remark-gfm'
import { MermaidDiagram } from './mermaid-diagram'

function mermaidSource(pre: Element | undefined): string | null {
  const code = pre?.children[0]
  if (code?.type !== 'element' || String(code.properties.className) !== 'language-mermaid') return null
  const [text] = code.children
  return text?.type === 'text' ? text.value : null
}

const COMPONENTS: Components = {
  // A remote image would tell its host who reads the plan.
  img: ({ alt }) => <span className="text-muted">[image{alt ? `: ${alt}` : ''}]</span>,
  input: ({ checked }) => <span>{checked ? '☑' : '☐'}</span>,
  a: ({ href, children }) =>
    /^(https?|mailto):/i.test(href ?? '') ? (
      <a href={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    ) : (
      children
    ),
  pre: ({ node, children }) => {
    const source = mermaidSource(node)
    return source === null ? <pre>{children}</pre> : <MermaidDiagram source={source} />
  },
}

/** Sanitised Markdown. With `isFile`, frontmatter is left out. */
export function Markdown({
  text,
  isFile = false,
  className,
}: {
  text: string
  isFile?: boolean
  className?: string
}): ReactNode {
  return (
    <div className={clsx('prose', className)}>
      <ReactMarkdown
        remarkPlugins={isFile ? [remarkFrontmatter, remarkGfm] : [remarkGfm]}
        rehypePlugins={[rehypeSanitize]}
        components={COMPONENTS}
      >
        {text}
      </ReactMarkdown>
    </div>
  )
}
