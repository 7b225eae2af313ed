"""Why a model answered as it did, found by hiding evidence and asking it again."""
