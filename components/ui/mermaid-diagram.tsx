'use client'

import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { Skeleton } from './loading'

let diagramsDrawn = 0

async function draw(source: string): Promise<string> {
  const { default: mermaid } = await import('mermaid')
  mermaid.initialize({
    startOnLoad: false,
    securityLevel: 'strict',
    suppressErrorRendering: true,
    theme: 'neutral',
    fontFamily: 'system-ui, sans-serif',
    themeVariables: { fontSize: '13px' },
  })
  const { svg } = await mermaid.render(`diagram-${++diagramsDrawn}`, source)
  return svg
}

export function MermaidDiagram({ source }: { source: string }): ReactNode {
  const drawing = useQuery({
    queryKey: ['diagram', source],
    queryFn: () => draw(source),
    staleTime: 'static',
    networkMode: 'always',
  })
  if (drawing.isPending) return <Skeleton label="Drawing the diagram" rows={3} />
  if (drawing.isError) {
    return (
      <div className="space-y-1">
        <pre>{source}</pre>
        <p className="text-xs text-bad">This diagram cannot be drawn: {drawing.error.message.split('\n')[0]}</p>
      </div>
    )
  }
  return (
    <div role="img" aria-label="Diagram" className="rounded-md border bg-sunken p-3">
      <div className="diagram flex justify-center" dangerouslySetInnerHTML={{ __html: drawing.data }} />
    </div>
  )
}
