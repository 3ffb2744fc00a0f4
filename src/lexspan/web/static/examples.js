// Made-up texts, each with the view that suits it.
export const EXAMPLES = [
  {
    name: "A request for help",
    view: "highlight",
    text:
      "I am sorry to trouble you. My boss fired me last month when I asked about my unpaid wages. " +
      "I have two children at school. Now I am behind on the rent, and the landlord has sent an eviction notice. " +
      "I can come in on any morning.",
  },
  {
    name: "A judgment",
    view: "split",
    text:
      "II. DISCUSSION\n\nSummary judgment is proper if no material fact is in dispute. Fed. R. Civ. P. 56(a). " +
      "Acme Corp. moved on Jan. 5, 2021, and the tenant did not reply. We affirm.\n\n" +
      "Die 3. Kammer folgt dem nicht. Nach § 573 Abs. 2 Nr. 1 BGB i.V.m. Art. 14 GG ist die Kündigung unwirksam.",
  },
  {
    name: "A contract",
    view: "chunk",
    text:
      "1. Term\n\nThis lease starts on the first of March and runs for twelve months. Either party may end it " +
      "afterwards on sixty days' written notice.\n\n2. Rent\n\nThe tenant shall pay the rent monthly in advance. " +
      "Late rent bears interest at the statutory rate. The landlord shall give a receipt for each payment.\n\n" +
      "3. Repairs\n\nThe landlord shall keep the roof, walls and pipes in good order. The tenant shall report any " +
      "damage promptly, and shall let the landlord in at a reasonable hour to mend it.",
  },
];
