import type { Topic } from './topics'

export interface Wording {
  /** `{}` stands for the actor, flow or decision that it is about. */
  ask: string
  example: string
  /** The answer is a list, one item a line. */
  list?: true
  /** A bare "yes" answers it. */
  yesOrNo?: true
  /** Answers that take one click. */
  quick?: string[]
}

/** The examples all come from one made-up product, a bakery's ordering site, so that they explain each other. */
export const WORDING: Record<Topic, Wording> = {
  name: { ask: 'What do you call it? A working name is fine.', example: 'Bakery pre-orders' },
  oneLine: {
    ask: 'In one sentence, what will it let people do?',
    example: 'Customers order bread the evening before and pick it up without queueing.',
  },
  problem: {
    ask: 'In a sentence or two, what goes wrong today?',
    example: 'Orders come by phone during the morning rush, and several get lost every week.',
  },
  audience: { ask: 'Who feels that the most?', example: 'Our regular customers, and the two people at the counter.' },
  behavior: {
    ask: 'Once this is done, what will someone see or be able to do?',
    example: 'A customer picks a loaf and a time, and gets an email that confirms the order.',
  },
  success: {
    ask: 'How will you know that it works? Name one to three things that someone could check.',
    example: 'An order takes under two minutes to place\nEvery order shows on the morning baking list',
    list: true,
  },
  team: {
    ask: 'Who will build it, by when, and with how much money?',
    example: 'One freelancer, in six weeks, on a small budget.',
  },
  hasBackend: {
    ask: 'Does it need to keep information online, or share it between people or devices?',
    example: 'Yes for a shop that remembers orders. No for a calculator, or a page that only shows opening hours.',
    yesOrNo: true,
    quick: ['Yes', 'No'],
  },
  actors: {
    ask: 'Which kinds of people use it? Add any other software that works with it.',
    example: 'Customers\nCounter staff\nThe owner',
    list: true,
  },
  actorAbilities: {
    ask: '{}: what is their part, and what can they do?',
    example:
      'They serve at the counter. They see the day’s orders and mark them as collected, but cannot change prices.',
  },
  flows: {
    ask: 'What are the main things that people come to do? Start with the two or three that matter most.',
    example: 'Place an order\nCancel an order',
    list: true,
  },
  flowSteps: {
    ask: '{}: what does the person do, step by step?',
    example: 'They choose their bread, pick a time, leave their email address and press Order.',
  },
  flowResponse: {
    ask: '{}: what do they see or receive when it has worked?',
    example: 'A page with their order number, and the same by email.',
  },
  flowData: {
    ask: '{}: what has to be remembered or changed afterwards?',
    example: 'Who ordered what and for when. There is one loaf fewer left for that day.',
    quick: ['Nothing'],
  },
  flowErrors: {
    ask: '{}: what could go wrong, and what should happen then?',
    example: 'The bread has sold out. Say so, and offer another day.',
  },
  dataStore: {
    ask: 'Where should its information be kept? If some of it exists already, say where.',
    example: 'Our prices are in a spreadsheet. Orders can go wherever is safest.',
  },
  integrations: {
    ask: 'Which other services does it have to work with?',
    example: 'Card payments through Stripe, and email for confirmations.',
    quick: ['None'],
  },
  infrastructure: {
    ask: 'Where will it run, and who will look after it?',
    example: 'On a rented service that looks after itself. We have nobody to run a server.',
  },
  roles: {
    ask: 'Is there anything that only some people may see or do?',
    example: 'Only the owner changes prices.',
    yesOrNo: true,
    quick: ['No, it is the same for everyone'],
  },
  dataModel: {
    ask: 'What things does it keep track of?',
    example: 'Products, customers and orders. An order has one customer and several products.',
  },
  api: {
    ask: 'Will other software need to read or change its information?',
    example: 'Our bookkeeping program should fetch the day’s sales.',
    yesOrNo: true,
    quick: ['No'],
  },
  access: {
    ask: 'Who has to sign in, and how would they like to?',
    example: 'Staff use their Google accounts. Customers get a link by email.',
    quick: ['Nobody signs in'],
  },
  errors: {
    ask: 'When something goes wrong, what should people see, and who should be told?',
    example: 'Customers see our phone number, and the owner gets an email.',
  },
  tests: {
    ask: 'What must never break, and so should be checked before every change?',
    example: 'Placing an order, and the total that we charge.',
  },
  security: {
    ask: 'Does it hold anything private, or fall under any rules?',
    example: 'Names and phone numbers. We are in the EU, so people can ask us to delete them.',
    yesOrNo: true,
    quick: ['Nothing private'],
  },
  performance: {
    ask: 'About how many people will use it, and when is it busiest?',
    example: 'About 200 a day, most of them in the evening.',
  },
  deployment: {
    ask: 'How should changes reach people? Is there a time when it must not be down?',
    example: 'We try each change ourselves first. Never on a Saturday morning.',
  },
  decisions: {
    ask: 'Has anything been decided already, that the plan must respect? Name each matter.',
    example: 'How customers pay\nWebsite or phone app',
    list: true,
    quick: ['Nothing yet'],
  },
  decisionChoice: { ask: '{}: what did you choose?', example: 'They pay at the counter.' },
  decisionReason: { ask: '{}: why that?', example: 'Card fees would eat the margin on one loaf.' },
  decisionAlternatives: {
    ask: '{}: what else did you consider?',
    example: 'Paying online, or a monthly bill.',
    quick: ['Nothing else'],
  },
}
