import { ChevronDown, ExternalLink, Search } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Button, buttonClass } from '@/components/ui/button'
import { Field, Input } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { Menu, MenuItem } from '@/components/ui/menu'
import { Section } from '@/components/ui/section'
import { useRead } from '@/lib/client/use-read'
import { RISK_AREA_NAMES, type Research, type RiskArea } from '@/lib/engine/artifacts/research'
import { externalResearch, refinementsOf } from '@/lib/engine/assessment/external-research'
import { SearchResults } from './search-results'

interface QueryProps {
  area: RiskArea
  drafted: string
  year: number
  canSearch: boolean
}

function Query({ area, drafted, year, canSearch }: QueryProps): ReactNode {
  const { plan, send } = usePlan()
  const search = plan.research?.searches?.find((each) => each.area === area.area)
  const [typed, setTyped] = useState<string | null>(null)
  const query = typed ?? search?.query ?? drafted
  const name = RISK_AREA_NAMES[area.area]
  const address = `https://duckduckgo.com/?q=${encodeURIComponent(query)}`

  function run(next: string): void {
    setTyped(next)
    if (canSearch) void send({ type: 'searchWeb', area: area.area, query: next })
  }

  return (
    <div role="group" aria-label={`Research on ${name}`} className="space-y-2">
      <Form
        className="flex flex-wrap items-end gap-2"
        onSubmit={() => {
          if (canSearch) run(query)
          else window.open(address, '_blank', 'noreferrer')
        }}
      >
        <Field label={name} className="min-w-56 flex-1">
          {(control) => <Input {...control} value={query} onChange={(event) => setTyped(event.target.value)} />}
        </Field>
        <Menu
          trigger={
            <Button variant="ghost">
              Refine <ChevronDown aria-hidden className="size-3.5" />
            </Button>
          }
        >
          {refinementsOf(query, area, year).map((refinement) => (
            <MenuItem key={refinement.name} onSelect={() => run(refinement.query)}>
              {refinement.name}
            </MenuItem>
          ))}
        </Menu>
        {canSearch && (
          <Button type="submit" icon={Search}>
            Search
          </Button>
        )}
        {(!canSearch || search?.failure) && (
          <a className={buttonClass({})} href={address} target="_blank" rel="noreferrer">
            <ExternalLink aria-hidden className="size-3.5" /> Open the search
          </a>
        )}
      </Form>
      {search && <SearchResults search={search} area={area} />}
    </div>
  )
}

export function ExternalResearch({ research }: { research: Research }): ReactNode {
  const { plan, workspace, canEdit } = usePlan()
  const year = Number(plan.updatedAt.slice(0, 4))
  const { recommended, queries } = externalResearch(research, year)
  const provider = useRead('searchProvider', { workspace }, { enabled: queries.length > 0, staleTime: 'static' })
  if (queries.length === 0) return null
  return (
    <Section
      title="External research"
      hint={
        recommended
          ? 'Recommended: a risk area is confirmed, with fewer than 3 patterns to follow'
          : 'Optional: the repository has patterns to follow'
      }
    >
      <div className="space-y-4">
        {queries.flatMap(({ area: id, query }) =>
          research.riskAreas
            .filter(({ area }) => area === id)
            .map((area) => (
              <Query key={id} area={area} drafted={query} year={year} canSearch={canEdit && !!provider.data?.isSet} />
            )),
        )}
      </div>
    </Section>
  )
}
