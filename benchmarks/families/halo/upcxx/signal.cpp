// A receiver offers each neighbour a part of its inbox by RPC, and a signalling put fills it. The
// offer also says that the part is free, so a new inbox costs no extra message.
#include <utility>

#include "families/halo/halo.hpp"
#include "runtimes/upcxx.hpp"

namespace pgaswatch::halo {

using Address = upcxx::global_ptr<Word>;

// By rank. A neighbour makes its next offer only after this rank has filled the last.
static std::vector<Address> offers;
// Indices of the neighbours whose messages have landed, in order of arrival.
static std::vector<int> landed;
static std::vector<int> neighbour_index;

static void offer_inbox(const Exchange& exchange, Address inbox) {
  int index = 0;
  for (const Neighbour& neighbour : exchange.plan.neighbours) {
    neighbour_index[neighbour.rank] = index++;
    upcxx::rpc_ff(
        neighbour.rank, [](int receiver, Address part) { offers[receiver] = part; },
        upcxx::rank_me(), inbox + neighbour.receive.inbox);
    exchange.count_message(1);
  }
}

// In the order of the offers, so that a late neighbour holds up no other.
static void fill_offers(const Exchange& exchange, const Word* outbox, upcxx::promise<>& sent) {
  const auto signal = [](int sender) {
    landed.push_back(neighbour_index[sender]);
  };
  std::vector<const Neighbour*> pending;
  for (const Neighbour& neighbour : exchange.plan.neighbours) pending.push_back(&neighbour);
  for (std::size_t i = 0; !pending.empty(); ++i) {
    if (i >= pending.size()) {
      i = 0;
      upcxx::progress();
    }
    const Neighbour& neighbour = *pending[i];
    if (!offers[neighbour.rank]) continue;
    exchange.enter(Phase::send);
    upcxx::rput(
        outbox + neighbour.outbox, std::exchange(offers[neighbour.rank], nullptr),
        neighbour.send.words,
        upcxx::source_cx::as_promise(sent) | upcxx::remote_cx::as_rpc(signal, upcxx::rank_me()));
    exchange.count_message(neighbour.send.words);
    exchange.enter(Phase::address_exchange);
    pending[i] = pending.back();
    pending.pop_back();
  }
}

static void run(Session& session) {
  const std::size_t buffer_words = footprint(session, Meshes::irregular).buffer_words;
  // Each rank allocates its inboxes alone, too late for all to agree that the heap is too small.
  static_cast<void>(SharedArrays<Word>(2 * buffer_words));
  const SharedArrays<Word> outbox(buffer_words);
  Address inbox;
  offers.assign(upcxx::rank_n(), nullptr);
  neighbour_index.resize(upcxx::rank_n());

  measure(session, Meshes::irregular, [&](const Exchange& exchange) {
    const std::vector<Neighbour>& neighbours = exchange.plan.neighbours;
    if (neighbours.empty()) return exchange.copy_locally();
    exchange.enter(Phase::address_exchange);
    if (exchange.regridded) {
      upcxx::delete_array(inbox);
      inbox = upcxx::new_array<Word>(exchange.plan.inbox_words);
    }
    landed.clear();
    offer_inbox(exchange, inbox);
    for (const Neighbour& neighbour : neighbours) exchange.pack(neighbour, outbox.local());
    exchange.enter(Phase::address_exchange);
    upcxx::promise<> sent;
    fill_offers(exchange, outbox.local(), sent);
    exchange.copy_locally();
    for (std::size_t i = 0; i < neighbours.size(); ++i) {
      exchange.enter(Phase::wait);
      while (landed.size() == i) upcxx::progress();
      exchange.unpack(neighbours[landed[i]], inbox.local());
    }
    exchange.enter(Phase::wait);
    sent.finalize().wait();
    upcxx::discharge();  // a signal may still need this rank to send it
  });
  upcxx::delete_array(inbox);
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::halo
