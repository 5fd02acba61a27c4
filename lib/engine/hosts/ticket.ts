import { LIMITS, typedText } from '@/lib/engine/limits'

/** Where the change was asked for: an issue of the code host, or a page of any other tracker. */
export interface Ticket {
  url: string
  /** The issue has a comment that links to the plan. */
  linksBack?: true
}

export function isWebAddress(text: string): boolean {
  return /^https?:\/\/\S+$/i.test(text) && URL.canParse(text)
}

export const ticketUrlSchema = typedText('A ticket’s address', 2 * LIMITS.lineCharacters)
  .trim()
  .refine(isWebAddress, {
    error: 'That is not a web address. Paste the ticket’s whole URL, from https://.',
    abort: true,
  })
  .refine((url) => new URL(url).username === '', 'Leave the name and password out of the ticket’s address.')

/** Whether a request is nothing but a pointer to a ticket: its address, or an issue's number. */
export function pointsToTicket(request: string): boolean {
  return /^#?\d{1,9}$/.test(request.trim()) || isWebAddress(request.trim())
}

/** What people call it: #12, SHOP-12, or failing those its site. */
export function ticketName(url: string): string {
  const { pathname, hostname } = new URL(url)
  const number = /\/(?:issues|work_items)\/(\d+)/.exec(pathname)?.[1]
  return number ? `#${number}` : (/\b[A-Z][A-Z\d]+-\d+\b/.exec(url)?.[0] ?? hostname)
}
