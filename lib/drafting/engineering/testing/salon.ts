import type { Replies } from './surveyed'

export const SALON_FILES = { 'README.md': '# Chair\n\nBookings for a small hair salon.\n' }
export const SALON_REQUEST = 'Build a booking site for my hair salon'
export const SALON: Replies = {
  name: 'Chair',
  oneLine: 'Customers book a haircut online and get a text message the day before',
  problem: 'Customers phone during haircuts, and some forget to come',
  hasBackend: 'Yes',
  team: 'Just me',
  actors: 'Customer',
  flows: 'Book an appointment\nSee the day’s list',
  'flowSteps:Book an appointment': 'They pick a free time on the page and give their phone number',
  'flowResponse:Book an appointment': 'The time is taken and they get a text message',
  'flowData:Book an appointment': 'The time, name and phone number',
  'flowErrors:Book an appointment': 'The time was just taken. Offer the next one.',
  'flowSteps:See the day’s list': 'The owner opens the page in the morning',
  'flowResponse:See the day’s list': 'Today’s appointments are listed in order',
  success: 'A customer books an appointment in under 2 minutes',
}
