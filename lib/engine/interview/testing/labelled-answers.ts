// Model-labelled answers to interview questions, one a line. A cliff says that the speaker does not know.

export const CLIFFS = String.raw`
I don't know
i dont know
I DON'T KNOW!!!
I don’t know what database we need
Honestly, I really don't know.
I do not know enough about this
idk
idk man, whatever is normal
dunno
I dunno, something cheap
i dont knwo
I don;t know
i dnt kno
Don't know, sorry
No idea
no ideia
I have absolutely no idea what an API is
We have no idea where it should be hosted
I'm a florist and have no idea about servers
For hosting no idea
No clue tbh
Haven't got a clue
I don't have the faintest idea
I'm not sure
I am not sure
im not sure what you mean
Not sure.
not really sure, sorry
I'm not 100% sure about that one
Probably in the cloud but not sure
Customers and staff. Not sure who else.
Users log in somehow, but I'm not sure how
We're not sure yet
I'm unsure which is better
not shure
I'm not technical enough
I’m not technical enough to answer this
i'm not a techie
I am not a developer so I can't say
Whatever you think
whatever you think is best
Just go with whatever you recommend
watever u think
Do what you think is right
You decide
YOU DECIDE.
Can you decide for me?
I'll let you decide
you choose
Please pick one for me
Take it from here
Could you take it from here?
I'll defer to you
I defer to the engineers on this
That's beyond my expertise
This is beyond my expertize
That is way above my pay grade
Not my area
Databases are really not my thing
I'm out of my depth here
This is all over my head
Up to you
It's totally up to you
I'll leave that to you
Your call
You're the expert
What would you recommend?
I don't understand the question
What's an API?
what does that mean
Beats me
You've lost me
I trust your judgement
I haven't thought about that
The bot says "hello" first, and after that I don't know
Customers have no idea where their order is, and I don't know how we should fix it
To be honest I'd say I don't know
When it comes to security I have no clue
I know nothing about hosting
We'd have to ask a developer
???
um, maybe a spreadsheet?
Hmm, I guess email
Maybe weekly, maybe monthly
It might be fine, we can decide later
uhh whatever works
Perhaps Google login or something
`
  .trim()
  .split('\n')

export const NEAR_MISSES = String.raw`
The bot should reply "I don't know"
The bot should reply “I don’t know” when it has no answer
If it cannot find anything it says I don't know
The assistant answers with: I'm not sure, let me get a person
There is an 'I don't know' option on each question
Add an I don't know button
The answers are yes, no, not sure
Guests reply Yes / No / Maybe
People tick yes, no or don't know
Each row gets a not sure checkbox
Customers have no idea where their order is
CUSTOMERS HAVE NO IDEA WHAT THEY OWE
Users don't know which plan they are on
users dont know how to reset a password
New hires often don’t know who to ask
Parents are not sure when the bus comes
Shoppers are unsure about sizes
Patients call us and have no clue what the bill is for
Drivers get lost, no idea where to park
People who don't know the area need a map
Most visitors really don't know we deliver
It helps students who are out of their depth
Our users are not technical enough for a command line
They tell us they have no idea how to start
Clients keep saying I don't know where my invoice is
One customer wrote: no idea how to cancel
My manager said that's not my area, so tickets bounce around
Support hears "not my area" all day
As a user, I don't know when my parcel comes
If I don't know the price I look it up in the binder
When I'm not sure of the stock I walk to the back room
Today we don't know how many orders are late
We have no idea who has paid
The problem is I don't know who is coming until they turn up
I know exactly what I want: a calendar
I do know, it is Postgres
I'm sure it needs to work offline
It's not that I don't know, we chose Stripe last year
I'm not out of my depth, I ran a shop before
This is not up to you, legal picked the vendor
I had no idea it was so popular until we counted 400 orders
I didn't know at first, but it is MySQL
I don't know anyone who likes the current form
I don't know about you, but I hate paper receipts
No idea is too small for the suggestion board
No idea gets deleted, they are archived
There is no ideal time for downtime
The piano idea was dropped
A casino idea board
Each document has a number and a summary
Upload the document, then the album, then the forum post
The maximum is ten and the minimum is two
Humming birds are the logo
The filter is 5 um wide
We use IDKit for identity checks
The app lets you decide who sees your profile
You decide how much to tip, then you pay
First you choose a date and then you pick a slot
When you decide to cancel, the slot is freed
A waiter walks up to you with the tablet
It holds up to your plan's limit
Your call is put in a queue
The warehouse team will take it from here
I can take it from here
You can write whatever you think in the comment box
That is not my area code
The admin decides who gets access
The owner will decide on refunds
The system doesn't know the address yet
The app is called No Idea
Our slogan is you decide
Maybe fifty people a day
I guess around ten
Players guess the word in six tries
What kind of bread and what sort of box
The statuses are "maybe", "might be late" and "confirmed"
Drivers might be offline, and customers might be abroad
Payments can be made later
Stripe for cards and Postmark for email
Only the owner changes prices
Yes
looks good
next
None
Teachers mark attendance and parents see it
I want it live by March
We are two people with no budget
`
  .trim()
  .split('\n')
