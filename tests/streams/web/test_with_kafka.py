from answering import Client
from kafka_rig import wait_for
from sayagain import example
from watched import logged


def test_http_gives_and_publishes_the_decisions_that_kafka_does(pipeline):
    turns = logged(example.DEV)[:60]
    worker = pipeline.serve().ready()
    pipeline.send(turns)
    wait_for(lambda: pipeline.count("decisions") == len(turns), "the decisions")
    from_kafka = pipeline.values("decisions")
    answered = Client(worker.urls[0]).converse(turns)
    worker.stop()

    def in_order(decisions):
        return sorted(decisions, key=lambda decision: (decision["call_id"], decision["turn"]))

    assert in_order(answered) == in_order(from_kafka)
    assert in_order(pipeline.values("decisions")) == in_order(answered * 2)
    assert {record.key().decode() for record in pipeline.read("decisions")} == {turn["call_id"] for turn in turns}
