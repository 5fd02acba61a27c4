'use client'

import dynamic from 'next/dynamic'
import { ChevronDown, ChevronRight } from 'lucide-react'
import { useCallback, useState, type ReactNode, type RefCallback } from 'react'
import { Badge } from '@/components/ui/badge'
import { IconButton } from '@/components/ui/button'
import { Section } from '@/components/ui/section'
import type { Impact, ImpactedFile } from '@/lib/engine/gates/evidence'
import { countOf, formatCount } from '@/lib/text/wording'
import { FileLink, PathText } from './file-link'
import { ROWS } from './lists'
import { INTENT_NAMES } from './wording'

const ImpactMap = dynamic(() => import('./impact-map').then((module) => module.ImpactMap), {
  ssr: false,
  loading: () => (
    <div role="status" aria-label="Loading the impact map" className="h-64 animate-pulse rounded-lg bg-sunken" />
  ),
})

/** In anything narrower the map could not be read, so it is not even loaded. */
const MAP_WIDTH = 640

function useIsWide(): [boolean, RefCallback<HTMLElement>] {
  const [isWide, setIsWide] = useState(false)
  const measure = useCallback((element: HTMLElement | null) => {
    if (!element) return
    const observer = new ResizeObserver(() => setIsWide(element.clientWidth >= MAP_WIDTH))
    observer.observe(element)
    return () => observer.disconnect()
  }, [])
  return [isWide, measure]
}

function Fact({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="gap-3 @2xl:flex">
      <dt className="w-44 shrink-0 leading-6 text-muted">{label}</dt>
      <dd className="flex min-w-0 flex-1 flex-col items-start leading-6">{children}</dd>
    </div>
  )
}

function Files({ paths, total }: { paths: string[]; total: number }): ReactNode {
  return (
    <>
      {paths.map((path) => (
        <FileLink key={path} path={path} />
      ))}
      {total > paths.length && <span className="text-muted">and {formatCount(total - paths.length)} more</span>}
    </>
  )
}

function Facts({ file }: { file: ImpactedFile }): ReactNode {
  const { importers, tests, testCount, missingCompanions, owners, risk } = file
  const indirect = importers.transitive - importers.direct
  return (
    <dl className="space-y-1 border-t bg-sunken py-2 pr-3 pl-10 text-xs">
      <Fact label="Risk">{risk.reasons.join(' · ') || 'No sign of any'}</Fact>
      {importers.direct > 0 && (
        <Fact label="Imported by">
          <Files paths={importers.nearest} total={importers.direct} />
          {indirect > 0 && <span className="text-muted">{countOf(indirect, 'other')} through those</span>}
        </Fact>
      )}
      {testCount > 0 && (
        <Fact label="Tests">
          <Files paths={tests} total={testCount} />
        </Fact>
      )}
      {missingCompanions.length > 0 && (
        <Fact label="Usually changes with it">
          {missingCompanions.map(({ path, share }) => (
            <span key={path} className="flex max-w-full items-center gap-2">
              <FileLink path={path} />
              <span className="shrink-0 text-muted">{Math.round(share * 100)}%, not in the plan</span>
            </span>
          ))}
        </Fact>
      )}
      {owners.length > 0 && <Fact label="Owners">{owners.join(', ')}</Fact>}
    </dl>
  )
}

function ImpactRow({ file, position }: { file: ImpactedFile; position: number }): ReactNode {
  const [open, setOpen] = useState(false)
  const { path, importers, risk } = file
  const summary = [
    `${file.unitLabels.join(', ')} · ${INTENT_NAMES[file.intent]}`,
    !file.exists && file.intent !== 'create' && (file.intent === 'test' ? 'new' : 'not found'),
    importers.direct > 0 && `imported by ${countOf(importers.direct, 'file')}`,
  ]
  return (
    <li>
      <div className="flex items-center gap-2 py-1.5 pr-1.5 pl-3">
        <span className="w-5 shrink-0 text-xs text-muted tabular-nums">{position}</span>
        <div className="flex min-w-0 flex-1 flex-col items-start @2xl:flex-row @2xl:items-center @2xl:gap-3">
          {file.exists ? <FileLink path={path} /> : <PathText path={path} className="min-h-6 items-center" />}
          <span className="max-w-full shrink-0 truncate text-xs text-muted">{summary.filter(Boolean).join(' · ')}</span>
        </div>
        {risk.level !== 'LOW' && (
          <Badge tone={risk.level === 'HIGH' ? 'bad' : 'warn'} title={risk.reasons.join('\n')}>
            {risk.level === 'HIGH' ? 'High risk' : 'Some risk'}
          </Badge>
        )}
        <IconButton
          label={`Impact of ${path}`}
          aria-expanded={open}
          icon={open ? ChevronDown : ChevronRight}
          onClick={() => setOpen(!open)}
        />
      </div>
      {open && <Facts file={file} />}
    </li>
  )
}

export function ImpactScan({ impact }: { impact: Impact }): ReactNode {
  const [isWide, measure] = useIsWide()
  const { files, total } = impact
  const totals = [
    countOf(total.planned, 'file'),
    total.importers !== undefined && `imported by ${formatCount(total.importers)} outside the plan`,
    countOf(total.tests, 'test'),
    total.owners > 0 && countOf(total.owners, 'owner'),
  ]
  return (
    <Section minor title="Impact" hint={totals.filter(Boolean).join(' · ')}>
      <div ref={measure} className="space-y-2">
        {isWide && <ImpactMap impact={impact} />}
        <h3 className="text-xs text-muted">
          Order of work{total.planned > files.length && `, for the first ${formatCount(files.length)} files`}
        </h3>
        <ol className={ROWS}>
          {files.map((file, index) => (
            <ImpactRow key={file.path} file={file} position={index + 1} />
          ))}
        </ol>
      </div>
    </Section>
  )
}
