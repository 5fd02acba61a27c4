import { nameOf } from '@/lib/text/paths'
import type { ACCOUNTS } from './team'

export const RELEASE = 'release/1.0'

/** One commit of the demo's repository. */
export interface Change {
  subject: string
  by?: keyof typeof ACCOUNTS
  /** Text for the end of each file, which is made if it is new. */
  add?: Record<string, string>
  replace?: { in: string; old: string; new: string }
  /** The release branch starts here. */
  isReleased?: true
}

function testsOf(module: string): string {
  return `import assert from 'node:assert/strict'\nimport { test } from 'node:test'\nimport * as subject from '../src/${module}.js'\n`
}

export function testThat(name: string, assertion: string): string {
  return `\ntest('${name}', () => {\n  assert.${assertion}\n})\n`
}

function translated(key: string, english: string, french: string): Record<string, string> {
  return { 'locales/en.yml': `${key}: ${english}\n`, 'locales/fr.yml': `${key}: ${french}\n` }
}

function routed(route: string, module: string, name: string, about: string): Record<string, string> {
  return {
    'src/routes.js': `\nimport { ${name} } from './${module}.js'\nroutes.set('${route}', ${name})\n`,
    'docs/api.md': `- \`${route}\`: ${about}\n`,
  }
}

/** A small change to one module, with the test that shows it. */
function mended(subject: string, module: string, [old, now]: [string, string], assertion: string): Change {
  return {
    subject,
    replace: { in: `src/${module}.js`, old, new: now },
    add: { [`test/${nameOf(module)}.test.js`]: testThat(subject.toLowerCase(), assertion) },
  }
}

/** A made-up service that rents out bikes. Its habits are what the checks learn from: a text is in both languages. */
export const HISTORY: Change[] = [
  {
    subject: 'Start the bike rental service',
    by: 'lead',
    add: {
      'package.json': '{\n  "name": "bike-rental",\n  "type": "module",\n  "scripts": { "test": "node --test" }\n}\n',
      'README.md':
        '# Bike rental\n\nA made-up service for trying Groundplan. Members reserve, rent and return bikes.\n',
      '.github/CODEOWNERS': '/src/billing/ lena@example.test\n/src/members/ @eli\n/locales/ @example/translators\n',
      'src/routes.js': '/** The handler of each route. */\nexport const routes = new Map()\n',
      'docs/api.md': '# API\n\n',
    },
  },
  {
    subject: 'Count the free docks at a station',
    add: {
      'src/stations/stations.js': `/** How many more bikes a station can take. */
export function freeDocks(station) {
  return station.docks - station.bikes.length
}
`,
      'test/stations.test.js':
        testsOf('stations/stations') +
        testThat('a parked bike takes a dock', 'equal(subject.freeDocks({ docks: 3, bikes: [{}] }), 2)'),
      ...routed('GET /stations/:id/docks', 'stations/stations', 'freeDocks', 'the free docks at a station'),
    },
  },
  {
    subject: 'Search bikes by model',
    add: {
      'src/bikes/search.js': `/** The bikes whose model holds the search text, each with its battery level. */
export function searchBikes(bikes, text) {
  const found = bikes.filter((bike) => bike.model.includes(text))
  return found.map(({ id, model, battery }) => ({ id, model, battery }))
}
`,
      'test/search.test.js':
        testsOf('bikes/search') +
        testThat('the search finds a model', "equal(subject.searchBikes([{ model: 'Cargo' }], 'Car').length, 1)"),
      ...routed('GET /bikes', 'bikes/search', 'searchBikes', 'the bikes that match a search'),
    },
  },
  {
    subject: 'Rent out a bike, and refuse one that is rented already',
    add: {
      'src/rentals/rentals.js': `const RENTAL_MINUTES = 90

/** Rents a bike out to a member, or says why the rental is refused. */
export function startRental(member, bike, now) {
  if (bike.rentedBy) return { refused: 'bike_rented' }
  return { memberId: member.id, bikeId: bike.id, startedAt: now, dueAt: now + RENTAL_MINUTES }
}
`,
      'test/rentals.test.js':
        testsOf('rentals/rentals') +
        testThat('a rented bike is refused', "ok(subject.startRental({}, { rentedBy: 'someone' }, 0).refused)"),
      ...routed('POST /rentals', 'rentals/rentals', 'startRental', 'rents out a bike'),
      ...translated('bike_rented', 'This bike is rented.', 'Ce vélo est loué.'),
    },
  },
  {
    subject: 'Price a rental by the started half hour',
    by: 'lead',
    add: {
      'src/billing/prices.js': `const CENTS_A_HALF_HOUR = 150

/** The price of a rental in cents. Each started half hour is charged. */
export function rentalPrice({ startedAt, returnedAt }) {
  return Math.ceil((returnedAt - startedAt) / 30) * CENTS_A_HALF_HOUR
}
`,
      'test/prices.test.js':
        testsOf('billing/prices') +
        testThat('a started half hour is charged', 'equal(subject.rentalPrice({ startedAt: 0, returnedAt: 31 }), 300)'),
    },
  },
  {
    subject: 'Write a monthly invoice with the price of each rental',
    by: 'lead',
    add: {
      'src/billing/invoices.js': `import { rentalPrice } from './prices.js'

/** A member's invoice for a month: a line for each rental, and the total. */
export function monthlyInvoice(rentals) {
  const lines = rentals.map((rental) => ({ bikeId: rental.bikeId, cents: rentalPrice(rental) }))
  return { lines, total: lines.reduce((sum, line) => sum + line.cents, 0) }
}
`,
      'test/invoices.test.js':
        testsOf('billing/invoices') + testThat('an empty month is free', 'equal(subject.monthlyInvoice([]).total, 0)'),
      ...translated('invoice_total', 'Total for the month', 'Total du mois'),
    },
  },
  {
    subject: 'Sign up members by their email address',
    isReleased: true,
    add: {
      'src/members/members.js': `/** Signs up a member, unless one has this email address already. */
export function signUp(members, email) {
  if (members.some((member) => member.email === email)) return { refused: 'email_taken' }
  return { id: members.length + 1, email }
}
`,
      'test/members.test.js':
        testsOf('members/members') +
        testThat(
          'an address signs up once',
          "ok(subject.signUp([{ email: 'a@example.test' }], 'a@example.test').refused)",
        ),
      ...routed('POST /members', 'members/members', 'signUp', 'signs up a member'),
      ...translated('email_taken', 'This address has an account.', 'Cette adresse a déjà un compte.'),
    },
  },
  {
    subject: 'Let a member reserve a bike for ten minutes',
    add: {
      'src/rentals/reservations.js': `const RESERVATION_MINUTES = 10

/** Reserves a bike for a member, unless it has a reservation that has not expired. */
export function reserveBike(reservations, member, bike, now) {
  const open = reservations.filter((reservation) => reservation.expiresAt > now)
  if (open.some((reservation) => reservation.bikeId === bike.id)) return { refused: 'bike_reserved' }
  return { memberId: member.id, bikeId: bike.id, expiresAt: now + RESERVATION_MINUTES }
}
`,
      'test/reservations.test.js':
        testsOf('rentals/reservations') +
        testThat('a reservation expires', 'equal(subject.reserveBike([], {}, {}, 0).expiresAt, 10)'),
      ...routed('POST /reservations', 'rentals/reservations', 'reserveBike', 'reserves a bike'),
      ...translated('bike_reserved', 'This bike is reserved.', 'Ce vélo est réservé.'),
    },
  },
  {
    subject: 'Send a reminder before a rental is due',
    add: {
      'src/notifications/reminders.js': `/** The return reminders to send now: one for each rental that is due within five minutes. */
export function remindersDue(rentals, now) {
  const soon = rentals.filter((rental) => rental.dueAt - now <= 5)
  return soon.map((rental) => ({ memberId: rental.memberId, text: 'return_reminder' }))
}
`,
      'test/reminders.test.js':
        testsOf('notifications/reminders') +
        testThat('a reminder is sent in time', 'equal(subject.remindersDue([{ dueAt: 5 }], 0).length, 1)'),
      ...translated('return_reminder', 'Your bike is due back soon.', 'Votre vélo est bientôt à rendre.'),
    },
  },
  {
    subject: 'Refuse to take a bike back at a full station',
    add: {
      'src/rentals/returns.js': `import { freeDocks } from '../stations/stations.js'

/** Ends a rental when its bike is returned to a station with a free dock. */
export function returnBike(rental, station, now) {
  if (freeDocks(station) === 0) return { refused: 'station_full' }
  return { ...rental, returnedAt: now }
}
`,
      'test/returns.test.js':
        testsOf('rentals/returns') +
        testThat('a full station takes no bike', 'ok(subject.returnBike({}, { docks: 0, bikes: [] }, 0).refused)'),
      ...routed('POST /returns', 'rentals/returns', 'returnBike', 'takes a bike back'),
      ...translated('station_full', 'This station is full.', 'Cette station est pleine.'),
    },
  },
  {
    subject: 'Refuse to rent out a bike with a flat battery',
    replace: {
      in: 'src/rentals/rentals.js',
      old: '  return { memberId',
      new: "  if (bike.battery < 10) return { refused: 'battery_flat' }\n  return { memberId",
    },
    add: {
      'test/rentals.test.js': testThat(
        'a flat battery is refused',
        'ok(subject.startRental({}, { battery: 9 }, 0).refused)',
      ),
      ...translated('battery_flat', 'This bike needs charging.', 'Ce vélo doit être rechargé.'),
    },
  },
  {
    subject: 'Refuse a rental to a member with an unpaid invoice',
    by: 'lead',
    replace: {
      in: 'src/rentals/rentals.js',
      old: '  return { memberId',
      new: "  if (member.owes > 0) return { refused: 'invoice_unpaid' }\n  return { memberId",
    },
    add: {
      'test/rentals.test.js': testThat(
        'a debt stops a rental',
        'ok(subject.startRental({ owes: 150 }, {}, 0).refused)',
      ),
      ...translated('invoice_unpaid', 'Please pay your last invoice.', 'Merci de régler votre dernière facture.'),
    },
  },
  mended(
    'Leave rented bikes out of the search',
    'bikes/search',
    ['(bike) => ', '(bike) => !bike.rentedBy && '],
    "deepEqual(subject.searchBikes([{ model: 'Cargo', rentedBy: 'someone' }], ''), [])",
  ),
  mended(
    'Let a rental last two hours',
    'rentals/rentals',
    ['RENTAL_MINUTES = 90', 'RENTAL_MINUTES = 120'],
    'equal(subject.startRental({}, {}, 0).dueAt, 120)',
  ),
  mended(
    'Never count fewer than no free docks',
    'stations/stations',
    ['station.docks - station.bikes.length', 'Math.max(0, station.docks - station.bikes.length)'],
    'equal(subject.freeDocks({ docks: 0, bikes: [{}] }), 0)',
  ),
  mended(
    'Let a reservation hold in its last minute',
    'rentals/reservations',
    ['expiresAt > now', 'expiresAt >= now'],
    'ok(subject.reserveBike([{ bikeId: 1, expiresAt: 5 }], {}, { id: 1 }, 5).refused)',
  ),
  mended(
    'Make the first two minutes of a rental free',
    'billing/prices',
    ['  return Math', '  if (returnedAt - startedAt <= 2) return 0\n  return Math'],
    'equal(subject.rentalPrice({ startedAt: 0, returnedAt: 2 }), 0)',
  ),
  mended(
    'Ignore spaces around a bike search',
    'bikes/search',
    ['includes(text)', 'includes(text.trim())'],
    "equal(subject.searchBikes([{ model: 'Cargo' }], ' Cargo ').length, 1)",
  ),
  mended(
    'Send no reminder for a bike that was returned',
    'notifications/reminders',
    ['now <= 5', 'now <= 5 && !rental.returnedAt'],
    'deepEqual(subject.remindersDue([{ dueAt: 5, returnedAt: 1 }], 2), [])',
  ),
  mended(
    'Record when a reservation was made',
    'rentals/reservations',
    ['bike.id, expiresAt', 'bike.id, madeAt: now, expiresAt'],
    'equal(subject.reserveBike([], {}, {}, 3).madeAt, 3)',
  ),
]
