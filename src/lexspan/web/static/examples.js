// Made-up texts.
export const EXAMPLES = {
  request: {
    name: "A request for help",
    text:
      "I am sorry to trouble you. My employer has not paid me for the overtime that I worked in the spring. " +
      "We also moved house last year, and our old landlord still has not returned the deposit. " +
      "I can come in on any morning.",
  },
  judgment: {
    name: "A judgment",
    text:
      "II. DISCUSSION\n\nSummary judgment is proper if no material fact is in dispute. Fed. R. Civ. P. 56(a). " +
      "Acme Corp. moved on Jan. 5, 2021, and the tenant did not reply. We affirm.\n\n" +
      "Die 3. Kammer folgt dem nicht. Nach § 573 Abs. 2 Nr. 1 BGB i.V.m. Art. 14 GG ist die Kündigung unwirksam.",
  },
  contract: {
    name: "A contract",
    text: [
      "1. Term",
      "1.1 This lease of the shop on the ground floor (the “Premises”) starts on 1 March 2027 and runs for twelve months.",
      "1.2 Either party may terminate it afterwards, for any reason, on sixty days' written notice.",
      "2. Rent",
      "2.1 The tenant shall pay the rent monthly in advance. Late rent bears interest at the statutory rate.",
      "2.2 The landlord may end the lease if:",
      "(a) the rent under clause 2.1 is two months late; or",
      "(b) the Premises are used for an unlawful purpose.",
      "3. Assignment",
      "The tenant shall not assign this lease without the landlord's prior written consent.",
      "4. Insurance",
      "The tenant shall maintain public liability insurance of at least £2,000,000 throughout the term.",
      "5. Governing law",
      "This lease is governed by the laws of England and Wales.",
    ].join("\n\n"),
  },
};
