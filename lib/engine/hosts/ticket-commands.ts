import { z } from 'zod'
import { record, type Handlers, type Turn } from '@/lib/engine/plan/turn'
import { ticketName, ticketUrlSchema } from './ticket'

export interface TicketLinked {
  type: 'ticketLinked'
  url: string
}

export function ticketLinked({ plan }: Turn, { url }: TicketLinked): void {
  if (plan.ticket?.url === url) plan.ticket.linksBack = true
}

export const ticketCommandSchemas = [
  z.object({ type: z.literal('setTicket'), url: ticketUrlSchema.nullable() }),
] as const

export const ticketHandlers: Handlers<typeof ticketCommandSchemas> = {
  setTicket(turn, { url }) {
    const { plan } = turn
    if ((plan.ticket?.url ?? null) === url) return
    if (url === null) delete plan.ticket
    else plan.ticket = { url }
    record(turn, 'ticket.set', url === null ? 'removed the ticket' : `linked the ticket ${ticketName(url)}`, { url })
  },
}
