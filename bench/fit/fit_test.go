package fit

import (
	"math"
	"testing"
)

func TestLogisticFindsTheOddsOfEachGroup(t *testing.T) {
	base, marked := []Value{{"base", 1}}, []Value{{"base", 1}, {"marked", 1}}
	examples := []Example{{base, 1, 100}, {base, 0, 900}, {marked, 1, 500}, {marked, 0, 500}}
	weights, err := Logistic(examples, 1e-6)
	if want := math.Log(9); err != nil || math.Abs(weights["base"]+want) > 0.01 || math.Abs(weights["marked"]-want) > 0.01 {
		t.Errorf("got %v, %v", weights, err)
	}
}

func TestThePenaltyBoundsAFeatureThatFewExamplesHave(t *testing.T) {
	weights, err := Logistic([]Example{{[]Value{{"rare", 1}}, 1, 2}}, 20)
	if err != nil || weights["rare"] <= 0 || weights["rare"] > 0.1 {
		t.Errorf("got %v, %v", weights, err)
	}
	if _, err := Logistic(nil, 1); err == nil {
		t.Error("nothing was fitted, with no error")
	}
}
