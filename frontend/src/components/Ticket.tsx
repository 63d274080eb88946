/** A link if it is a URL, and otherwise the ticket's name. */
export function Ticket({ children: ticket }: { children: string }) {
  return /^https?:\/\//.test(ticket) ? (
    <a href={ticket} rel="noreferrer">
      {ticket}
    </a>
  ) : (
    ticket
  );
}
