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
  // As an image, a diagram can load nothing from elsewhere and cannot restyle the page.
  const width = /viewBox="\S+ \S+ ([\d.]+)/.exec(drawing.data)?.[1]
  return (
    <div className="rounded-md border bg-sunken p-3">
      <img
        alt="Diagram"
        width={width}
        className="diagram mx-auto"
        src={`data:image/svg+xml,${encodeURIComponent(drawing.data.toWellFormed())}`}
      />
    </div>
  )
}
